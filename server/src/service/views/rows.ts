import { type Row, type Pair, highest } from '../../engine/ot/erc';
import type { Tableau } from '../../engine/ot/model';
import { differenceOf } from '../../engine/weighted/harmonic';
import type { Block } from '../../protocol';
import { isCountedLive } from '../study/grammars';
import { inLetters, type Study } from '../study/study';
import { some, condition, decimal, namesAt } from '../wording';
import { text } from './blocks';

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
      ? `${some(namesAt(row.w, names), 'or')} above ${l.length === 2 ? 'both' : 'all of them'}`
      : condition({ w: row.w, l }, names);
    if (!row.datum) return `restrict: puts ${needs}`;
    const repeated = rows.some((other) => other !== row && other.datum === row.datum);
    return `${study.nameOf(row.datum)} needs ${needs}${repeated ? ` to beat ${inLetters(row.loser.parse, row.datum, study)}` : ''}`;
  });
  return clauses.join('; ');
}

/** “/da/ → da over ta”, or a comparative row's label. */
export function rowName(row: Row, study: Study): string {
  if (!row.datum) return 'the restriction';
  return row.datum.tableau.comparative
    ? study.nameOf(row.datum)
    : `${study.nameOf(row.datum)} over ${inLetters(row.loser.parse, row.datum, study)}`;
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

/** The line on which each tableau's input first stands. */
export function firstLinesOf({ entries }: Study): Map<Tableau, number> {
  return new Map(entries.toReversed().map(({ tableau, span }) => [tableau, span.line]));
}

/** Describes the gang effect by which a winner beats a loser. Undefined if its heaviest W outweighs each L anyway. */
export function gangEffect(pair: Pair, weights: readonly number[], study: Study): string | undefined {
  const { w, l, winner, loser } = pair;
  if (l.length === 0 || weights[highest(w, weights)] > weights[highest(l, weights)]) return undefined;
  const difference = differenceOf(winner.violations, loser.violations);
  const term = (c: number): string => {
    const marks = Math.abs(difference[c]);
    return `${marks === 1 ? '' : `${decimal(marks)} × `}${study.problem.constraints[c]} (${decimal(weights[c])})`;
  };
  return `for ${rowName(pair, study)}, ${some(w.map(term))} ${w.length > 1 ? 'gang' : 'gangs'} up on ${some(l.map(term))}`;
}

/** A warning for an analysis that uses only the typed rows of a file that has a grammar. */
export function onlyRows({ document, phonology }: Study): Block[] {
  const note = 'Only the rows of the tableaux take part here, and not the other candidates of Gen.';
  return isCountedLive(document) && !phonology ? [text(note, 'warning')] : [];
}
