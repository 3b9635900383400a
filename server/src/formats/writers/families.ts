import { range } from '../../engine/lists';
import { Refusal } from '../../engine/refusal';
import { LIMITS } from '../limits';
import { alignRows } from '../tableau/pipes';

/** Families of comparative tableaux, for any number of constraints. Row n has these letters from column n on. */
export const TABLEAU_FAMILIES = { diagonal: 'WL', pater: 'WLW' } as const;
export type TableauFamily = keyof typeof TABLEAU_FAMILIES;

export function writeFamily(family: TableauFamily, size: string): string {
  const n = Number(size);
  if (!Number.isInteger(n) || n < 2 || n > LIMITS.constraints)
    throw new Refusal(
      `The number of constraints is a whole number from 2 to ${LIMITS.constraints.toLocaleString('en')}.`,
    );
  const rows = range(n - 1).map((row) => [
    `row ${row + 1}`,
    ...range(n).map((c) => TABLEAU_FAMILIES[family][c - row] ?? ''),
  ]);
  return `${alignRows([['', ...range(n).map((c) => `C${c + 1}`)], 'rule', ...rows]).join('\n')}\n`;
}
