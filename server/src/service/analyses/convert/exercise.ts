/** A sheet to fill in. Nothing that is left gives away what is asked for. */
import { Refusal } from '../../../engine/refusal';
import { OUTRANKS } from '../../../formats/notation/names';
import { listed } from '../../../formats/text';
import type { Prose } from '../../../protocol';
import type { Part } from './tableaux';

const BLANKS = ['marks', 'winner', 'ranking'] as const;

export type Blanks = ReadonlySet<(typeof BLANKS)[number]>;

export const BLANK_CHOICES = [0, 1, 2, 4, 3, 5, 6, 7].map((bits) => {
  const own = BLANKS.filter((_, i) => bits & (1 << i));
  return { value: own.join(), label: listed(own) || 'nothing' };
});

export function blanksIn(list = ''): Blanks {
  return new Set(
    (list.match(/[^\s,;]+/g) ?? []).map((word) => {
      const meant = BLANKS.find((blank) => blank.replace(/s$/, '') === word.toLowerCase().replace(/s$/, ''));
      if (!meant) throw new Refusal(`--blank takes ${listed(BLANKS)}, not ${word}.`);
      return meant;
    }),
  );
}

const COLLATOR = new Intl.Collator('en');

export const byName = (a: string, b: string): number =>
  COLLATOR.compare(a.replace(/^\*/, ''), b.replace(/^\*/, ''));

const PLACEHOLDER = /^(\p{Lu}|_+|…)$/u;

/** Any text that ranks does, unless it is like “Write it as A >> B”, with no such constraints. */
function statesRanking({ text, names = [] }: Prose): boolean {
  const sides = text.split(OUTRANKS).map((side) => side.match(/[^\s.,;:?!()‘’“”'"]+/g) ?? []);
  return sides
    .slice(1)
    .flatMap((right, i) => [sides[i].at(-1) ?? '', right.at(0) ?? ''])
    .some((word) => !PLACEHOLDER.test(word) || names.includes(word));
}

/** The lines of the file whose text is left out. */
export function withheldIn(parts: readonly Part[], blanks: Blanks): number[] {
  return (blanks.has('ranking') ? parts : []).flatMap(({ item, place }) => {
    const [prose, line] = item.kind === 'tableau' ? [item.caption, place?.caption] : [item, place?.line];
    return prose && 'text' in prose && statesRanking(prose) ? (line ?? []) : [];
  });
}

export function blanked(part: Part, blanks: Blanks): Part {
  const { item, place = {}, isComparative, isListed } = part;
  const discreet = <T extends Prose>(prose: T): T =>
    blanks.has('ranking') && statesRanking(prose) ? { ...prose, text: '' } : prose;
  if (item.kind === 'paragraph') return { ...part, item: discreet(item) };
  if (item.kind !== 'tableau' || blanks.size === 0) return part;
  const { columns, caption } = item;
  const [hidesMarks, hidesWinner, hidesRanking] = BLANKS.map((blank) => blanks.has(blank));
  const constraints = [...columns.keys()].filter((c) => columns[c].kind === 'constraint');
  const sorted = constraints.toSorted((a, b) =>
    hidesRanking ? byName(columns[a].name, columns[b].name) : 0,
  );
  const across = columns.map((_, c) => sorted[constraints.indexOf(c)] ?? c);
  // Rows that the user did not type come with the winner first.
  const down = [...item.rows.keys()].sort((a, b) =>
    hidesWinner && isListed ? byName(item.rows[a].form, item.rows[b].form) : 0,
  );
  const cellOf = (cell: string, c: number): string => {
    const { kind, name } = columns[c];
    if (kind !== 'constraint') return kind === 'overt' || (name === 'freq' && !hidesWinner) ? cell : '';
    return hidesMarks ? '' : cell.replace(hidesWinner && !isComparative ? /!| ?[WL]$|(^| )e$/g : /!/, '');
  };
  return {
    item: {
      ...item,
      isBlank: hidesMarks || columns.some(({ weight }) => weight),
      caption: caption && discreet(caption),
      columns: across.map((c) =>
        hidesRanking && constraints.includes(c)
          ? { ...columns[c], isTied: columns[c].weight === undefined, weight: columns[c].weight && '' }
          : columns[c],
      ),
      rows: down.map((r) => {
        const { numbering, sign, form, cells } = item.rows[r];
        return {
          numbering,
          sign: hidesWinner ? undefined : sign,
          form,
          cells: across.map((c) => cellOf(cells[c], c)),
        };
      }),
    },
    place: { ...place, rows: down.map((r) => place.rows?.[r]), takesHand: place.takesHand && !hidesWinner },
  };
}
