import { proofOf } from '../../../engine/ot/basis';
import { type Row } from '../../../engine/ot/erc';
import { rankingOf } from '../../../engine/ot/rcd';
import { Refusal } from '../../../engine/refusal';
import { type Finding } from '../../../formats/finding';
import { readChains } from '../../../formats/notation/names';
import { tokenAt } from '../../../formats/text';
import type { Block } from '../../../protocol';
import { type Study } from '../../study/study';
import { rankingView, table, text } from '../../views/blocks';
import { condition, namedStrata } from '../../wording';
import { lineOfRow, rowName } from '../../views/rows';

/**
 * “Must A outrank B?”: the rows that prove it, or a ranking that fits and has them the other way.
 * @param cases the rows under each way to parse or derive the data.
 * @param areData whether those are the data's own rows, which can be cited.
 */
export function ask(
  question: string,
  cases: readonly (readonly Row[])[],
  study: Study,
  areData = cases.length === 1,
): { json: object; blocks: Block[] } {
  const names = study.problem.constraints;
  const findings: Finding[] = [];
  const [pair, ...more] = study.index.restrictions(readChains(tokenAt(0, 0, question), findings), findings);
  if (findings.length > 0 || !pair || more.length > 0)
    throw new Refusal(
      `--must takes two constraints, as in "A >> B". ${findings.find(({ code }) => code === 'unknown-constraint')?.message ?? ''}`.trim(),
    );
  const [higher, lower] = pair;
  const proofs = cases.map((own) => proofOf({ w: [higher], l: [lower] }, own, names.length));
  const rows = cases[proofs.indexOf(undefined)];
  const yes = `Yes, ${names[higher]} must outrank ${names[lower]}`;
  if (!rows && !areData)
    return {
      json: { holds: true, proof: null },
      blocks: [text(`${yes}, in every ranking that fits.`, 'good')],
    };
  if (!rows) {
    const proof = proofs[0]!;
    const steps = proof.map((row) => ({
      line: lineOfRow(row, study),
      cells: [rowName(row, study), condition(row, names)],
    }));
    return {
      json: { holds: true, proof: steps.flatMap(({ line }) => (line === undefined ? [] : [line + 1])) },
      blocks: [
        text(`${yes}. No ranking with them the other way fits these rows:`, 'good'),
        table(['Row', 'Needs'], steps),
      ],
    };
  }
  const reversed = rankingOf([...rows, { w: [lower], l: [higher] }], names.length);
  return {
    json: { holds: false, strata: namedStrata(reversed.strata, names) },
    blocks: [
      text(`No, ${names[higher]} need not outrank ${names[lower]}. This ranking fits too:`, 'warning'),
      rankingView(reversed, names),
    ],
  };
}
