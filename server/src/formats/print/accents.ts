/** Gen's candidates have no marks of stress, tone or feet. On the page they take those of a form that was typed. */
import { align } from '../../engine/phonology/forms/align';
import { isVowel, type Segment } from '../../engine/phonology/features/segment';
import { readForm, type TypedForm } from '../segments/form';
import { prosodyOf } from '../segments/prosody';
import type { Sounds } from '../segments/sounds';

/** The marks that stand before their syllable, on their segment, and after their syllable. */
const OPENING = /[ˈˌ(]/g;
const ACCENTS = /\p{M}/gu;
const CLOSING = /[^ˈˌ(\p{M}]/gu;

/** A form with a copy of each segment, so that like sounds in different places can be told apart. */
interface Segmented extends TypedForm {
  readonly segments: readonly Segment[];
}

function segmented(text: string, sounds: Sounds): Segmented | undefined {
  const form = readForm(text, sounds.names);
  const found = form.pieces.flatMap((piece) => sounds.find(piece.text) ?? []);
  return found.length === form.pieces.length
    ? { ...form, segments: found.map((each) => ({ ...each })) }
    : undefined;
}

/** The places of the segments that correspond. */
function pairsOf(from: readonly Segment[], to: readonly Segment[]): [number, number][] {
  const operations = align(from, to, {
    deletes: () => true,
    inserts: () => true,
    changes: (a, b) => isVowel(a) === isVowel(b),
    fuses: false,
    swaps: false,
  })!;
  return operations
    .filter(({ kind }) => kind === 'change')
    .map((change) => [from.indexOf(change.from[0]), to.indexOf(change.to[0])]);
}

/** Where a vowel's syllable starts. Without dots, it has as long an onset as `onset`, where it can. */
function startOf({ hasDots, pieces, segments }: Segmented, vowel: number, onset: number): number {
  if (hasDots)
    return Math.max(
      0,
      pieces.findLastIndex(({ opens }, i) => opens && i <= vowel),
    );
  const before = segments.findLastIndex((segment, i) => i < vowel && isVowel(segment));
  return before < 0 ? 0 : Math.max(before + 1, vowel - onset);
}

/** Likewise its last segment. */
function endOf({ hasDots, pieces, segments }: Segmented, vowel: number, coda: number): number {
  const next = pieces.findIndex(({ opens }, i) => i > vowel && (hasDots ? opens : isVowel(segments[i])));
  return next < 0 ? pieces.length - 1 : hasDots ? next - 1 : Math.min(next - 1, vowel + coda);
}

/** Puts the marks of `model` on a candidate: each on the segment that corresponds to its bearer, if there is one. */
export function accentedLike(model: string, sounds: Sounds): (form: string) => string {
  const source = segmented(model, sounds);
  const prosody = source && prosodyOf(source, sounds);
  if (!prosody) return (form) => form;
  const places = source.loneMarks.map(({ place }) => place);
  return (form) => {
    const target = segmented(form, sounds);
    if (!target || prosodyOf(target, sounds)) return form;
    const { pieces, segments } = target;
    const pairs = pairsOf(source.segments, segments);
    const kept = pairs.map(([i]) => prosody[i]).join('');
    // A foot that has lost one of its brackets cannot be drawn.
    const hasFeet = kept.split('(').length === kept.split(')').length;
    const texts = pieces.map(({ from }, j) => form.slice(from, pieces[j + 1]?.from));
    const [before, after] = [pieces.map(() => ''), pieces.map(() => '')];
    for (const [i, j] of pairs) {
      const own = (kind: RegExp): string =>
        (hasFeet ? prosody[i] : prosody[i].replace(/[()]/g, '')).match(kind)?.join('') ?? '';
      before[startOf(target, j, i - (places.findLast((place) => place <= i) ?? i))] += own(OPENING);
      after[endOf(target, j, (places.find((place) => place > i) ?? i + 1) - i - 1)] += own(CLOSING);
      texts[j] = texts[j].replace(/^.\p{M}*/u, (letter) => (letter + own(ACCENTS)).normalize());
    }
    const marked = texts.map((text, j) => before[j] + text.replace(/(?=[-.+=/\]]*$)/, () => after[j]));
    return form.slice(0, pieces[0]?.from) + marked.join('');
  };
}
