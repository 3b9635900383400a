import { fromOrder, inOrder, type Hierarchy } from '../../../engine/ot/hierarchy';
import { restricted, outranks } from '../../../engine/ot/partial-order';
import type { Finding } from '../../../formats/finding';
import { attestedForms, type Sheet } from '../../../formats/sheet/sheet';
import { omissionsIn } from '../../study/against-grammar';
import { findingOf, omission, outranking } from '../../study/missing-candidates';
import { sheetStudy } from '../../study/of-tableaux';
import { claimOf, statedWeights } from '../../study/ranking-line';
import { identifiedIn, unseenInRows, type Counted } from '../../study/segments/counted';
import type { Attestation } from '../../../engine/phonology/parses';
import type { Verdict } from '../verdict';
import { checkWinners } from '../winners';
import { blamingFreeChanges } from './free-changes';
import { tieIn } from './ties';
import { withWaysOut, impasseOfTableaux } from './ways-out';

/** Checks tableaux with segments: their rows as if they were typed with all their marks, and then against all of Gen. */
export function checkCounted(sheet: Sheet, counted: Counted): Verdict {
  const { phonology, settlement, tables, byHand } = counted;
  const { picked, fits, order } = settlement;
  const claim = claimOf(sheet);
  const onRows = checkWinners(sheetStudy(sheet), true);
  if (byHand.length > 0)
    return {
      ...onRows,
      findings: [...onRows.findings, ...(claim ? winningAnyway(claim, sheet, counted) : [])],
    };

  const isRight = tables.map(({ attestation }) => attestation !== undefined && picked.has(attestation));
  const isSafe = !claim && fits && settlement.varying.size === 0 && !statedWeights(sheet);
  const doubtful = identifiedIn(counted, phonology, false).filter((_, t) => !isSafe && !isRight[t]);
  const ties = tables.flatMap(({ table, input, attestation }, t) => {
    const ranking = isRight[t]
      ? claim
      : fits && attestation && !settlement.varying.has(attestation) && fromOrder(order!);
    if (!ranking) return [];
    const { span } = attestedForms(table)[0].marked[0];
    return tieIn(input, attestation!.forms, phonology.optima(input, ranking), span, counted);
  });
  // Under the ranking line, a winner may owe its place to one reading in some orders and to another in the rest.
  const rightLines = new Set(
    tables.flatMap(({ table }, t) => (isRight[t] ? table.rows.map(({ span }) => span.line) : [])),
  );
  const unseen = unseenInRows(counted, phonology);
  const tiedLines = new Set([...ties, ...unseen.tied].map(({ span }) => span.line));
  const stands = ({ code, span, related = [] }: Finding): boolean =>
    code === 'tie'
      ? !related.some((other) => tiedLines.has(other.span.line))
      : !(code === 'wrong-winner' && rightLines.has(span.line) && !statedWeights(sheet));
  const findings = [
    ...withWaysOut(onRows.findings.filter(stands), impasseOfTableaux(counted)),
    ...ties,
    ...unseen.findings,
    ...omissionsIn(doubtful, sheet, phonology, settlement),
  ];
  const attestationAt = (line: number): Attestation | undefined =>
    tables.find(({ table }) => table.input.span.line <= line && line <= table.lastLine)?.attestation;
  return { ...onRows, findings: blamingFreeChanges(findings, attestationAt, claim, counted) };
}

/** The omitted candidates that win before any column that is counted by hand has its say. */
function winningAnyway(claim: Hierarchy, sheet: Sheet, counted: Counted): Finding[] {
  const { phonology, byHand } = counted;
  const top = restricted(claim, (c) => !byHand.some((other) => other === c || outranks(claim, other, c)));
  return counted.tables.flatMap(({ table, input, attestation, readings }) => {
    const listed = table.rows.map(({ candidate }) => candidate.parse);
    const groups = attestation && !table.damaged && top.strata.length > 0 ? phonology.optima(input, top) : [];
    const rival = groups
      .find((group) => listed.every((form) => group.heardAs(form).isEmpty))
      ?.best(inOrder(claim.strata.flat()))
      .example();
    if (!rival) return [];
    const [row] = attestedForms(table)[0].marked;
    const omitted = omission(
      { table, present: [], attested: [{ row, parses: [readings.get(row.span.line)!.candidate] }] },
      rival,
    );
    const reason = `beats ${row.candidate.parse} under the ranking line, whatever the columns that are counted by hand would say`;
    return [
      omitted.w.length > 0
        ? outranking(omitted, claim, sheet, phonology)
        : findingOf(omitted, reason, sheet, phonology),
    ];
  });
}
