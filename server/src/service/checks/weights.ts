import type { Solver } from '../../engine/linear';
import { highest, type Pair } from '../../engine/ot/erc';
import { hasHiddenStructure, pairsOf } from '../../engine/ot/rows';
import { differenceOf, Weigher } from '../../engine/weighted/harmonic';
import type { Finding } from '../../formats/finding';
import type { SheetStudy } from '../sheet-study';
import type { Study } from '../study';
import { decimal, rowName, some } from '../wording';
import { varies } from './winners';

/** How weights let a winner win where its top constraint is outweighed; nothing if no one constraint is. */
export function gangEffect(pair: Pair, weights: readonly number[], study: Study): string | undefined {
  const { w, l, winner, loser } = pair;
  if (l.length === 0 || weights[highest(w, weights)] > weights[highest(l, weights)]) return undefined;
  const difference = differenceOf(winner.violations, loser.violations);
  const side = (constraints: readonly number[]): string =>
    some(
      constraints.map(
        (c) =>
          `${Math.abs(difference[c]) === 1 ? '' : `${decimal(Math.abs(difference[c]))} × `}${study.problem.constraints[c]} (${decimal(weights[c])})`,
      ),
    );
  return `for ${rowName(pair, study)}, ${side(w)} ${w.length > 1 ? 'gang' : 'gangs'} up on ${side(l)}`;
}

/** Adds to each conflict that weights would resolve it, where they fit the whole file, and how. */
export function withWeightAdvice(
  findings: readonly Finding[],
  study: SheetStudy,
  solve: Solver,
): readonly Finding[] {
  const data = study.entries.filter((entry) => !varies(entry)).flatMap((entry) => entry.data.slice(0, 1));
  // A row of W's and L's does not say by how many marks its candidates differ.
  if (data.some((datum) => datum.tableau.comparative || hasHiddenStructure(datum))) return findings;
  const pairs = data.flatMap((datum) => pairsOf(datum));
  const { constraints, restrictions } = study.problem;
  const { weights } = new Weigher(constraints.length, restrictions, solve).weigh(
    pairs.map(({ winner, loser }) => ({ difference: differenceOf(winner.violations, loser.violations) })),
  );
  if (!weights) return findings;
  const byLine = new Map(pairs.map((pair) => [study.spanOf(pair.loser)!.line, pair]));
  return findings.map((finding) => {
    if (finding.code !== 'incompatible') return finding;
    const involved = [finding, ...(finding.related ?? [])].flatMap(({ span }) => byLine.get(span.line) ?? []);
    const gang = involved.map((pair) => gangEffect(pair, weights, study)).find(Boolean);
    const fix = { title: 'Find weights (Harmonic Grammar)', analysis: 'learn', options: { learner: 'hg' } };
    return {
      ...finding,
      message: `${finding.message} Weights would work${gang ? `: ${gang}` : ''}.`,
      fixes: [...(finding.fixes ?? []), fix],
    };
  });
}
