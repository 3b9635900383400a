/** A narrowed Ident lets Gen change its feature anywhere, and counts only some of those changes. */
import type { PathCandidate } from '../../../engine/grammar/lattice';
import { uniqueBy } from '../../../engine/lists';
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import { boundersOf } from '../../../engine/search/rivals';
import { clausesOf, type Clause } from '../../../engine/phonology/constraints/definition';
import { differOn } from '../../../engine/phonology/features/segment';
import { changesIn, type Change } from '../../../engine/phonology/forms/links';
import type { Code, Finding } from '../../../formats/finding';
import { EMPTY_FORM } from '../../../formats/notation/forms';
import { addingNamed } from '../../study/segments/adding';
import type { Constraint } from '../../study/segments/constraints';
import { intruderOn, type Attestation } from '../../../engine/phonology/parses';
import type { Study } from '../../study/study';

type SoundsAtWork = NonNullable<Study['segments']>;

/** An Ident whose feature no general one guards. */
interface Narrowed {
  readonly constraint: Constraint;
  readonly feature: string;
}

const LOSSES: readonly Code[] = ['unexplainable', 'bounded', 'wrong-winner', 'missing-candidate'];
const MOST_TRIED = 20;

const isGeneral = ({ faithfulness, left, right, domains, index, tier }: Clause): boolean =>
  !(faithfulness!.members ?? faithfulness!.sign ?? index ?? tier) &&
  left.length + right.length + domains.length === 0;

function narrowedIn(constraints: readonly Constraint[]): Narrowed[] {
  const all = constraints.flatMap((constraint) =>
    clausesOf([constraint.definition], 'Ident').map((clause) => ({
      constraint,
      clause,
      feature: clause.faithfulness!.feature!,
    })),
  );
  return all.filter(
    ({ feature }) => !all.some((other) => other.feature === feature && isGeneral(other.clause)),
  );
}

/** The changes of a candidate that earn no mark from any Ident. */
function uncountedIn(candidate: PathCandidate, { constraints, phonology }: SoundsAtWork): Change[] {
  const counted = new Set(
    constraints.flatMap(({ definition }, c) =>
      clausesOf([definition], 'Ident').length > 0
        ? phonology.system.lociOf(candidate, c).flatMap(({ links }) => links)
        : [],
    ),
  );
  return changesIn(phonology.linksOf(candidate).filter((_, link) => !counted.has(link)));
}

/** The first free change by which a rival beats an attested form. One that the form makes too is meant to be free. */
function freeChangeAgainst(
  attestation: Attestation,
  claim: Hierarchy | undefined,
  narrowed: readonly Narrowed[],
  file: SoundsAtWork,
): (Narrowed & { readonly what: string }) | undefined {
  const { phonology } = file;
  const [winner] = attestation.readings;
  const rivals =
    boundersOf(winner, phonology.candidatesOf(attestation.input)) ??
    [claim && intruderOn(attestation, claim, phonology)?.example()].filter((rival) => rival !== undefined);
  const meant = uncountedIn(winner, file);
  for (const rival of rivals)
    for (const [from, to] of uncountedIn(rival as PathCandidate, file)) {
      const cause = narrowed.find(({ feature }) => differOn(from, to, feature));
      if (cause && !meant.some((own) => own[0] === from && own[1] === to))
        return {
          ...cause,
          what: `${rival.parse || EMPTY_FORM} changes ${from.name} to ${to.name} at no cost`,
        };
    }
  return undefined;
}

/** Says of each loss which free change it is owed to, and adds a warning whose fix counts that change. The loss may have other causes too. */
export function blamingFreeChanges(findings: readonly Finding[], study: Study): readonly Finding[] {
  const { segments: file, claim, phonology } = study;
  if (!file || !phonology) return findings;
  const attestationAt = (line: number): Attestation | undefined =>
    [...file.settle().attested].find(([, data]) =>
      data.some((datum) => study.spanOf(datum)!.line === line),
    )?.[0];
  const narrowed = narrowedIn(file.constraints);
  const losses = narrowed.length > 0 ? findings.filter(({ code }) => LOSSES.includes(code)) : [];
  const blamed = new Map<Finding, Finding>();
  const warnings: Finding[] = [];
  for (const finding of losses.slice(0, MOST_TRIED)) {
    const attestation = attestationAt(finding.span.line);
    const free = attestation && freeChangeAgainst(attestation, claim, narrowed, file);
    if (!free) continue;
    const { name, token } = free.constraint;
    const general = `Ident(${free.feature})`;
    const cause = `${name} lets Gen change ${free.feature}, and counts only some such changes`;
    const fixes = addingNamed(general, file.setup, file.constraints);
    blamed.set(finding, {
      ...finding,
      message: `${finding.message} ${free.what}: ${cause}.`,
      fixes: [...fixes, ...(finding.fixes ?? [])],
    });
    warnings.push({
      code: 'free-change',
      span: finding.span,
      message: `A rival wins by a change that is free. ${general} would count it.`,
      fixes,
      related: [{ span: token.span, message: `${name} counts only some changes of ${free.feature}` }],
    });
  }
  return [
    ...findings.map((finding) => blamed.get(finding) ?? finding),
    ...uniqueBy(warnings, ({ span }) => span),
  ];
}
