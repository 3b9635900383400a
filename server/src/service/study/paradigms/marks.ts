/** Sounds written with their dots and their marks of stress and tone. */
import type { Prosody } from '../../../engine/paradigms/model';

/** A segment as it is shown, and what stands on either side of it. */
export interface Letter {
  readonly before: string;
  readonly text: string;
  readonly after: string;
}

export interface Marking {
  readonly prosody?: Prosody;
  /** Where the syllables after the first begin. */
  readonly starts: readonly number[];
  readonly hasDots?: boolean;
}

const [OPENING, CLOSING, ACCENT] = [/[ˈˌ(]/g, /[˥-˩¹²³⁴⁵)]/g, /\p{M}/gu];

/** An accent stands on its segment, a stress mark before the syllable, and a tone letter after it. */
export function marked(names: readonly string[], { prosody = [], starts, hasDots }: Marking): Letter[] {
  const edges = [0, ...starts, names.length];
  const marksIn = (from: number, to: number, kind: RegExp): string =>
    prosody.slice(from, to).join('').match(kind)?.join('') ?? '';
  return names.map((name, at) => {
    const [from, to] = [edges.findLast((edge) => edge <= at)!, edges.find((edge) => edge > at)!];
    const accents = marksIn(at, at + 1, ACCENT);
    return {
      before: at === from ? (hasDots && at > 0 ? '.' : '') + marksIn(from, to, OPENING) : '',
      text: accents
        ? name
            .normalize('NFD')
            .replace(/^.(?:(?![\u035c\u0361])\p{M})*/u, (letter) => letter + accents)
            .normalize()
        : name,
      after: at === to - 1 ? marksIn(from, to, CLOSING) : '',
    };
  });
}

export const written = (letters: readonly Letter[]): string =>
  letters.map(({ before, text, after }) => before + text + after).join('');
