/** The simplest constraints that let a file's forms win. They are found on windows, and each is then tried over all of Gen. */
import { comparerFor } from '../phonology/alike';
import type { Contrast } from './space/frame-view';
import { isSpent, unlessSpent } from '../effort';
import { invented, preference, surplusOf } from './space/invention';
import { MOST_SEGMENTS, windowsOf, windowsOfInput, linksIn } from './space/windows';
import { phonesOf, type Parts, type Phones } from './space/phones';
import { Onsets } from './space/onsets';
import type { Segment } from '../phonology/features/segment';
import type { Proposal } from './space/proposals';
import type { Window } from './space/windows';
import { fromOrder, type Hierarchy } from '../ot/hierarchy';
import { segmentsOf } from '../phonology/forms/form';
import { clustersOf } from '../phonology/material';
import { trialOf, withConstraint, type Case, type NewConstraint } from './trial';
import { phonologyOf } from '../phonology/theory';
import { PathCandidate } from '../grammar/lattice';
import { sum } from '../lists';
import { fromChains, chainsOf } from '../ot/partial-order';
import { ConstraintSpace, type Stock } from './space/space';
import { Refusal } from '../refusal';
import { namedFeatures } from '../phonology/gen/spec';
import { SegmentPhonology } from '../phonology/phonology';
import type { Attestation } from '../phonology/parses';

export interface Suggestion extends NewConstraint {
  readonly name: string;
  readonly proposal: Proposal;
  /** Where no one constraint is enough: a rival that still ties with its winner. */
  readonly tie?: [Attestation, PathCandidate];
}

const MOST_TRIED = 40;
const MOST_ROUNDS = 3;

/** The forms that are not the only winners under a ranking, each with what else wins. */
function failuresOf(
  attested: readonly Attestation[],
  phonology: SegmentPhonology,
  ranking: Hierarchy,
): [Attestation, PathCandidate][] {
  return attested.flatMap((each) =>
    phonology.optima(each.input, ranking).flatMap((group): [Attestation, PathCandidate][] => {
      const others = group.heardOtherThan(each.forms);
      return others.isEmpty ? [] : [[each, others.example()]];
    }),
  );
}

function isAmongWinners(
  { input, forms }: Attestation,
  phonology: SegmentPhonology,
  ranking: Hierarchy,
): boolean {
  return phonology
    .optima(input, ranking)
    .every((group) => forms.some((form) => !group.heardAs(form).isEmpty));
}

/** @param fallback the order to go by without a claim. */
export function suggestionsFor(
  whole: Case,
  claim: Hierarchy | undefined,
  fallback: readonly number[],
  count: number,
  stockFor: (inventory: readonly Segment[]) => Stock,
): Suggestion[] {
  const { theory, attested } = whole;
  const phonology = phonologyOf(theory);
  const { spec, system, names } = phonology;
  const inventory = [...new Set([...spec.inventory, ...spec.inserts])];
  if (inventory.length > MOST_SEGMENTS)
    throw new Refusal(`Constraints are suggested for at most ${MOST_SEGMENTS} different segments.`);
  const coded = (segments: readonly Segment[]): Phones =>
    phonesOf(segments.map((each) => inventory.indexOf(each)));
  const onsets = new Onsets(inventory, clustersOf(theory.language).map(coded));
  const windowsIn = (
    { input }: Attestation,
    candidate: PathCandidate,
    by = phonology,
  ): Window[] | undefined => {
    const { morphemes } = input;
    const root = morphemes.findIndex(({ isRoot }) => isRoot);
    const parts = [morphemes.slice(0, root), [morphemes[root]], morphemes.slice(root + 1)].map((own) =>
      coded(segmentsOf({ morphemes: own })),
    ) as unknown as Parts;
    const links = linksIn(candidate, by, inventory);
    return links && windowsOf(windowsOfInput(parts), links, onsets);
  };
  const heard = new Map(attested.map((each) => [each, windowsIn(each, each.parses[0])]));
  const contrasts: Contrast[] = [];
  const meet = (
    failures: readonly [Attestation, PathCandidate][],
    by: SegmentPhonology,
    worth: number,
  ): void => {
    for (const [each, rival] of failures) {
      const [ours, theirs] = [heard.get(each), windowsIn(each, rival, by)];
      if (ours && theirs) contrasts.push({ surplus: surplusOf(ours, theirs), worth });
    }
  };
  const { conflict } = trialOf(whole);
  const present = claim ?? fromOrder(fallback);
  const failing = failuresOf(attested, phonology, present);
  const isBeaten = failing.some(([each]) => !isAmongWinners(each, phonology, present));
  meet(failing, phonology, 1);
  // Either side of a conflict may be the one to help.
  for (const each of conflict?.attested ?? []) {
    const { ranking } = trialOf(
      whole,
      phonology,
      conflict!.attested.filter((other) => other !== each),
    );
    if (ranking) meet(failuresOf([each], phonology, ranking), phonology, 1);
  }

  const stock = stockFor(inventory);
  const space = new ConstraintSpace(stock);
  const bases = space.licencesIn(namedFeatures(system.definitions), spec);
  const attestedWindows = [...heard.values()].flatMap((windows) => windows ?? []);
  const taken = new Set(names.map(stock.keyOfName));
  // The user may have the same constraint under another name.
  const areAlike = comparerFor(theory.language.segments);
  const [found, halfway]: Suggestion[][] = [[], []];
  const trial = (proposal: Proposal): void => {
    const { name, definition } = space.named(proposal);
    taken.add(stock.keyOfName(name));
    const known = [...system.definitions, ...[...found, ...halfway].map((each) => each.definition)];
    if (known.some((other) => areAlike(definition, other))) return;
    const wider = withConstraint(theory, definition);
    const top = fromChains(
      chainsOf(present).map((chain) => [[names.length], ...chain]),
      names.length + 1,
    );
    const failures = failuresOf(attested, wider, top);
    const ranking = failures.length === 0 ? top : conflict && trialOf(whole, wider).ranking;
    if (ranking) {
      const left = failuresOf(attested, wider, ranking);
      const suggestion = { name, definition, phonology: wider, ranking, proposal, tie: left.at(0) };
      if (left.length === 0) return void found.push(suggestion);
      if (isBeaten && left.every(([each]) => isAmongWinners(each, wider, ranking))) halfway.push(suggestion);
    }
    // A form that it breaks shows what the next one must leave alone.
    meet(failures.slice(0, 3), wider, 0);
  };
  for (let round = 0, trials = 0; round < MOST_ROUNDS && found.length < count; round++) {
    const isAllowed = (proposal: Proposal): boolean =>
      !taken.has(stock.keyOfName(space.named(proposal).name)) && stock.isAllowed(proposal);
    const worthOf = (proposal: Proposal): number =>
      sum(contrasts.map((each) => each.worth * Number(preference(proposal, each) > 0)));
    const usual = stock.usual
      .filter((each) => isAllowed(each) && worthOf(each) > 0)
      .sort((a, b) => worthOf(b) - worthOf(a));
    const brief = { contrasts, attested: attestedWindows, least: 0, isAllowed, count: 8 };
    const made = invented(space.framesFor(bases), brief).map(({ proposal }) => proposal);
    for (const proposal of [...usual.slice(0, 8), ...made])
      if (found.length < count + 2 && trials++ < MOST_TRIED && !isSpent())
        unlessSpent(
          () => trial(proposal),
          () => undefined,
        );
  }
  const simplest = (all: Suggestion[]): Suggestion[] => all.sort((a, b) => a.proposal.cost - b.proposal.cost);
  // One that is enough may be so by accident, so the usual ones that go halfway are worth seeing.
  const others = halfway.filter(({ proposal }) => proposal.isUsual || found.length === 0);
  return [...simplest(found), ...simplest(others)].slice(0, count);
}
