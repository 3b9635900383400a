import { compare } from '../../../engine/ot/erc';
import { fromOrder, type Hierarchy } from '../../../engine/ot/hierarchy';
import type { Datum } from '../../../engine/ot/model';
import { learnByRcd } from '../../../engine/learners/rcd';
import { fromErrors } from '../../../engine/learners/from-errors';
import type { Form } from '../../../engine/phonology/forms/form';
import type { Finding } from '../../../formats/finding';
import { EMPTY_FORM, bareForm } from '../../../formats/notation/forms';
import { cureFor } from '../../study/cure';
import { MOST_EXPLAINED } from '../../study/limits';
import type { SegmentList } from '../../study/segments/of-words';
import { intruderOn, type Attestation } from '../../../engine/phonology/parses';
import { withParsesChosen } from '../../study/study';
import { explainConflict } from '../../views/rows';
import { some } from '../../wording';
import { checkHiddenStructure } from '../hidden';
import { brokenRestrictions } from '../restrictions';
import type { Verdict } from '../verdict';
import { variationIn } from '../winners';
import { blamingFreeChanges } from './free-changes';
import { tieIn } from './ties';
import { withWaysOut, impasseOfList } from './ways-out';

/** Checks a word list with segments: its ranking line against all of Gen, and whether any ranking fits. */
export function checkSegmentList(list: SegmentList): Verdict {
  const { study, phonology } = list;
  const { claim, problem, document } = study;
  const { settlement, attested } = list.settle();
  const { picked, varying, fits, order } = settlement;
  const single = [...attested].flatMap(([each, data]) => (varying.has(each) ? [] : data));
  const searched = fits ? undefined : checkHiddenStructure(single, study);
  const findings = withWaysOut(withReasons(searched?.findings ?? [], list), impasseOfList(list));
  const hopeless = new Set(
    findings.flatMap(({ code, span }) => (code === 'unexplainable' ? [span.line] : [])),
  );

  for (const [each, data] of attested) {
    const span = study.spanOf(data[0])!;
    const isRight = picked.has(each);
    if (varying.has(each)) findings.push(variationIn({ text: data[0].tableau.input, span, data }));
    if (claim && !isRight && !hopeless.has(span.line) && findings.length < MOST_EXPLAINED)
      findings.push(wrongWinner(each, data, claim, list));
    const ranking = isRight ? claim : fits && !varying.has(each) && fromOrder(order!);
    if (ranking)
      findings.push(...tieIn(each.input, each.forms, phonology.optima(each.input, ranking), span, list));
  }
  for (const entry of claim ? study.entries : []) {
    const [{ data, span }, input] = [entry, entry.input as Form];
    if (data.length === 0) findings.push(...tieIn(input, [], phonology.optima(input, claim!), span, list));
  }
  const broken = claim && brokenRestrictions(claim, problem);
  if (broken)
    findings.push({
      code: 'breaks-restriction',
      span: document.settings.ranking!.value.span,
      message: broken,
    });
  const isWhole = study.entries.length === document.words.length;
  const attestationAt = (line: number): Attestation | undefined =>
    [...attested].find(([, data]) => data.some((datum) => study.spanOf(datum)!.line === line))?.[0];
  return {
    findings: blamingFreeChanges(findings, attestationAt, claim, list),
    conflict: searched?.conflict,
    open: (searched?.open ?? false) || varying.size > 0 || single.length === 0 || !isWhole,
  };
}

function wrongWinner(
  attestation: Attestation,
  data: readonly Datum[],
  claim: Hierarchy,
  list: SegmentList,
): Finding {
  const { study, phonology } = list;
  const { settlement } = list.settle();
  const { input, forms } = attestation;
  const groups = phonology.optima(input, claim);
  const loser = Math.max(
    0,
    forms.findIndex((form) => groups.every((group) => group.heardAs(form).isEmpty)),
  );
  const rival = (intruderOn(attestation, claim, phonology) ?? groups[0]).example();
  const erc = compare(settlement.readings.get(attestation)![loser].violations, rival.violations);
  const { advice, fixes } =
    erc.w.length > 0
      ? cureFor(erc, claim, study.problem.constraints, study.document, settlement)
      : {
          advice: `it does better on ${some(erc.l.map((c) => study.problem.constraints[c]))} and worse on nothing`,
          fixes: [],
        };
  return {
    code: 'wrong-winner',
    span: study.spanOf(data[loser])!,
    message: `${rival.parse || EMPTY_FORM} wins: ${advice}. The ranking line ${groups.length > 1 ? 'can pick' : 'picks'} it for ${data[0].tableau.input}, not ${bareForm(study.wordOf!(data[loser])!.overt!) || EMPTY_FORM}.`,
    fixes: [...fixes, ...(settlement.fits ? [{ title: 'Learn the ranking anew', analysis: 'learn' }] : [])],
    related: [{ span: study.document.settings.ranking!.value.span, message: 'The ranking' }],
  };
}

/** Says of a conflict which rankings its words need, as for tableaux. */
function withReasons(findings: readonly Finding[], { study: whole }: SegmentList): Finding[] {
  const lines = new Set(findings.flatMap(({ code, span }) => (code === 'incompatible' ? [span.line] : [])));
  if (lines.size === 0) return [...findings];
  const study = withParsesChosen(whole);
  const problem = {
    ...study.problem,
    data: study.problem.data.filter((datum) => lines.has(study.spanOf(datum)!.line)),
  };
  const { failure } = fromErrors(
    problem,
    () => ({}),
    (run) => learnByRcd(problem, run),
  );
  const reason = failure?.kind === 'conflict' ? ` ${explainConflict(failure.rows, study)}.` : '';
  return findings.map((finding) =>
    finding.code === 'incompatible' ? { ...finding, message: finding.message + reason } : finding,
  );
}
