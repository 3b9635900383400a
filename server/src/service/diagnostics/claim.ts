import { bestInOrder } from '../../engine/eval/evaluate';
import { compare, highest, type Pair } from '../../engine/ot/erc';
import { type Hierarchy } from '../../engine/ot/hierarchy';
import { type Candidate, type Datum } from '../../engine/ot/model';
import { holds, exposed, outranks, raising } from '../../engine/ot/partial-order';
import { pairsOf } from '../../engine/ot/rows';
import { outcomeUnder } from '../../engine/search/judgment';
import type { Finding } from '../../formats/finding';
import type { Sheet } from '../../formats/sheet/sheet';
import type { Study } from '../study/study';
import { forInput } from '../wording';
import { moveMark } from './move-mark';

/** Checks one winner's pairs against the `ranking:` line. */
export function checkClaim(pairs: readonly Pair[], claim: Hierarchy, study: Study<Sheet>): Finding[] {
  const failed = pairs.find((pair) => !holds(pair, claim));
  if (!failed) return [];
  const order = raising(exposed(failed, claim)!, claim);
  return [
    wrongWinner(
      failed.datum,
      failed.winner,
      bestInOrder(failed.datum.tableau.candidates, order).example(),
      claim,
      study,
    ),
  ];
}

/** Checks the winners of an input that varies: the line must allow each of them, and nothing else. */
export function checkVariants(data: readonly Datum[], claim: Hierarchy, study: Study<Sheet>): Finding[] {
  const { unpicked, intruders } = outcomeUnder(claim, { data });
  const best = ({ acceptable }: Datum): Candidate => bestInOrder(acceptable, claim.strata.flat()).example();
  return intruders.length > 0
    ? [wrongWinner(data[0], best(data[0]), intruders[0].example(), claim, study)]
    : unpicked.flatMap((datum) => checkClaim(pairsOf(datum, best(datum)), claim, study));
}

export function wrongWinner(
  datum: Datum,
  winner: Candidate,
  picked: Candidate,
  claim: Hierarchy,
  study: Study<Sheet>,
): Finding {
  const { values } = claim;
  const names = study.problem.constraints;
  const { w, l } = compare(winner.violations, picked.violations);
  const deciding = exposed({ w, l }, claim) ?? highest(l, values);
  const unranked = w.find((c) => !outranks(claim, deciding, c) && !outranks(claim, c, deciding));
  const [helping, open] = [unranked ?? highest(w, values), unranked !== undefined];
  const outcome = datum.tableau.comparative
    ? `the loser of ${datum.tableau.input}`
    : `${picked.parse}${forInput(datum.tableau)}, not ${winner.parse}`;
  const rest =
    helping < 0
      ? ''
      : open
        ? `, and the line does not put ${names[helping]} above it`
        : `, and outranks ${names[helping]}`;
  return {
    code: 'wrong-winner',
    span: (study.spanOf(winner) ?? study.spanOf(datum))!,
    message: `The ranking line ${open ? 'can pick' : 'picks'} ${outcome}: ${names[deciding]} prefers ${picked.parse}${rest}.`,
    fixes: datum.tableau.comparative ? [] : moveMark({ datum, winner, loser: picked }, study),
    related: [
      { span: (study.spanOf(picked) ?? study.spanOf(datum))!, message: `${picked.parse} wins instead` },
      { span: study.document.settings.ranking!.value.span, message: 'The ranking' },
    ],
  };
}
