import type { Erc, Pair, Row } from '../engine/ot/erc';
import type { Reading } from '../engine/ot/hierarchy';
import type { Count, Strata } from '../engine/ot/model';
import { listed } from '../formats/text';
import type { Study } from './study';

/** The most names that one sentence lists. */
const MOST_NAMES = 8;

export function some(items: readonly string[], conjunction: 'and' | 'or' = 'and', most = MOST_NAMES): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return listed(shown, conjunction);
}

/** “A or B above C and D”. */
export function condition({ w, l }: Erc, names: readonly string[], most = MOST_NAMES): string {
  return `${some(
    w.map((c) => names[c]),
    'or',
    most,
  )} above ${some(
    l.map((c) => names[c]),
    'and',
    most,
  )}`;
}

/** Why rows conflict: “/da/ → da needs IdentOnset or Ident above *Voice; /di/ → ti needs *Voice above both”. */
export function explainConflict(rows: readonly Row[], study: Study): string {
  const names = study.problem.constraints;
  // An L that is no row's W plays no part in the conflict.
  const ws = new Set(rows.flatMap(({ w }) => w));
  const clauses = rows.map((row, i) => {
    if (row.w.length === 0) return `no constraint prefers ${rowName(row, study)}`;
    const l = row.l.filter((c) => ws.has(c));
    const previous = rows[i - 1]?.w ?? [];
    const echoes = l.length > 1 && l.join() === previous.join();
    const needs = echoes
      ? `${some(
          row.w.map((c) => names[c]),
          'or',
        )} above ${l.length === 2 ? 'both' : 'all of them'}`
      : condition({ w: row.w, l }, names);
    if (!row.datum) return `restrict: puts ${needs}`;
    const repeated = rows.some((other) => other !== row && other.datum === row.datum);
    return `${study.nameOf(row.datum)} needs ${needs}${repeated ? ` to beat ${row.loser.parse}` : ''}`;
  });
  return clauses.join('; ');
}

/** “/da/ → da over ta”, or a comparative row's label. */
export function rowName(row: Row, study: Study): string {
  if (!row.datum) return 'the restriction';
  return row.datum.tableau.comparative
    ? study.nameOf(row.datum)
    : `${study.nameOf(row.datum)} over ${row.loser.parse}`;
}

/** Why a candidate never wins, from a minimal set of its own pairs that conflict. */
export function explainBound(bounds: readonly Pair[]): string {
  const losers = bounds.map(({ loser }) => loser.parse);
  return losers.length === 1
    ? `${losers[0]} does as well on every constraint, and better on some`
    : `under every ranking, ${some(losers, 'or')} beats it`;
}

export function lineOfRow(row: Row, study: Study): number | undefined {
  if (!row.datum) return study.document.settings.restrict?.key.span.line;
  return (study.spanOf(row.loser) ?? study.spanOf(row.datum))?.line;
}

export function namedStrata(strata: Strata, names: readonly string[]): string[][] {
  return strata.map((stratum) => stratum.map((c) => names[c]));
}

export function chain(strata: Strata, names: readonly string[]): string {
  return namedStrata(strata, names)
    .map((stratum) => stratum.join(', '))
    .join(' ≫ ');
}

export const READING_NOTES: Record<Reading, string> = {
  sum: 'Constraints in one stratum add up their marks.',
  'any-order': 'Constraints in one stratum may stand in any order.',
  weights: 'The values are weights: the least weighted sum of marks wins.',
};

/** A small fraction as such, anything else to a few decimals. */
export function numeral(value: number): string {
  if (Math.abs(value) < 0.001 && Math.abs(value) > 1e-9) return decimal(Number(value.toPrecision(2)), 12);
  const denominator = [3, 6, 7, 9, 12].find((d) => Math.abs(value * d - Math.round(value * d)) < 1e-9);
  const isShortDecimal = Math.abs(value * 100 - Math.round(value * 100)) < 1e-9;
  return denominator && !isShortDecimal && Math.abs(value) < 20
    ? `${decimal(value * denominator)}/${denominator}`
    : decimal(value);
}

export function decimal(value: number, places = 3): string {
  return String(Number(value.toFixed(places)) + 0).replace('-', '−');
}

export function percent(share: number): string {
  return `${Number((100 * share).toFixed(1))}%`;
}

/** A count for JSON: a number, a decimal string past 2⁵³, or "infinite". */
export function countForJson(count: Count): number | string {
  return count === 'infinite' || count > 2n ** 53n ? String(count) : Number(count);
}
