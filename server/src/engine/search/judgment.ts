/** What some data come to against all their candidates: which can win, whether one ranking gives them, and what ties. */
import { briefly, isSpent } from '../effort';
import { bestInOrder, winners } from '../eval/evaluate';
import { Table } from '../eval/table';
import { Lattice } from '../grammar/lattice';
import { cached } from '../lists';
import { fromOrder, type Hierarchy } from '../ot/hierarchy';
import { sameViolations, type Candidate, type Candidates, type Datum } from '../ot/model';
import { outranks } from '../ot/partial-order';
import type { Space } from './rankings';
import { canWin, Rivals } from './rivals';
import { solve, type Solution } from './solve';

/** The outputs that are attested for one input. They are meant to win together, and alone. */
export interface Outputs {
  readonly data: readonly Datum[];
  /** Whether their marks differ, so that no one ranking gives them all. */
  readonly varies?: boolean;
  /** For each datum, the parse that it stands for, where one has been chosen. */
  readonly parses?: readonly Candidate[];
  /** The winners under a ranking, from a phonology that remembers them. */
  winnersUnder?(ranking: Hierarchy): readonly Candidates[];
  /** The members of a group that are none of the outputs, where those say more than is heard. */
  othersIn?(group: Candidates): Candidates;
}

/** A datum that a ranking does not pick. */
export interface Loss {
  readonly datum: Datum;
  /** The parse of it that should win. */
  readonly winner: Candidate;
  /** What wins instead, under one order or another that the ranking allows. */
  readonly rivals: readonly Candidate[];
  /** Whether those orders differ in their winners. */
  readonly isOpen: boolean;
}

/** A datum that wins only beside a form that sounds otherwise. */
export interface Tie {
  readonly datum: Datum;
  readonly winner: Candidate;
  readonly rival: Candidate;
}

export interface Judgment {
  readonly outputs: readonly Outputs[];
  /** The data that no ranking gives, even alone. */
  readonly bounded: readonly Datum[];
  /** For the other data, less those that vary. */
  readonly solution: Solution;
  /** A ranking that gives all the data that do not vary. */
  readonly order?: readonly number[];
  /** Or a minimal set of those that no ranking gives. It has neither if the search stopped at its limit. */
  readonly conflict?: readonly Datum[];
  /** The losers that the search has met. */
  readonly rivals: Rivals;
  readonly losses: readonly Loss[];
  /** At most one for each input. Nothing if the search for a ranking without them stopped at its limit. */
  readonly ties?: readonly Tie[];
}

const viability = new WeakMap<Candidates, boolean>();

export function someParseWins({ acceptable, tableau }: Pick<Datum, 'acceptable' | 'tableau'>): boolean {
  return cached(viability, acceptable, () =>
    acceptable.contenders().some((parse) => canWin(parse, tableau.candidates)),
  );
}

/** A datum's parse among candidates that have the same marks. A row of a tableau may mean only some of what sounds like it. */
function parseIn(group: Candidates, datum: Datum): Candidates | undefined {
  const heard = datum.among?.(group) ?? group.heardAs(datum.overt);
  if (heard.isEmpty) return undefined;
  const isAccepted = (parse: Candidate): boolean =>
    sameViolations(parse.violations, heard.example().violations);
  return datum.acceptable instanceof Lattice || datum.acceptable.rivals().some(isAccepted)
    ? heard
    : undefined;
}

const winnersOf = (outputs: Outputs, ranking: Hierarchy): readonly Candidates[] =>
  outputs.winnersUnder?.(ranking) ?? winners(outputs.data[0].tableau.candidates, ranking);

/** A member of a group that sounds like none of the outputs. */
function strangerIn(group: Candidates, outputs: Outputs): Candidate | undefined {
  const overts = outputs.data.map(({ overt }) => overt);
  if (!(group instanceof Lattice)) return group.rivals().find(({ overt }) => !overts.includes(overt));
  if (!outputs.othersIn && !group.differInSound()) return undefined;
  const others = outputs.othersIn?.(group) ?? group.heardOtherThan(overts);
  return others.isEmpty ? undefined : others.example();
}

export function tiesUnder(ranking: Hierarchy, outputs: Outputs): Tie[] {
  return winnersOf(outputs, ranking).flatMap((group) => {
    const rival = strangerIn(group, outputs);
    return outputs.data.flatMap((datum) => {
      const parses = rival && parseIn(group, datum);
      return parses ? { datum, winner: parses.example(), rival } : [];
    });
  });
}

/** The winners under some order that a ranking allows, the outputs that none of them is, and the winners that are no output. */
export function outcomeUnder(
  claim: Hierarchy,
  outputs: Outputs,
): { groups: readonly Candidates[]; unpicked: Datum[]; intruders: Candidates[] } {
  const groups = winnersOf(outputs, claim);
  const picks = groups.map((group) => outputs.data.filter((datum) => parseIn(group, datum)));
  const unpicked = outputs.data.filter((datum) => !picks.flat().includes(datum));
  return { groups, unpicked, intruders: groups.filter((_, g) => picks[g].length === 0) };
}

/** A ranking must pick each of the outputs under some order that it allows, and one of them under every order. */
function lossUnder(claim: Hierarchy, outputs: Outputs): Omit<Loss, 'winner'> | undefined {
  const { groups, unpicked, intruders } = outcomeUnder(claim, outputs);
  if (unpicked.length === 0 && intruders.length === 0) return undefined;
  const rivals = (intruders.length > 0 ? intruders : groups).map((group) => group.example());
  return { datum: unpicked[0] ?? outputs.data[0], rivals, isOpen: groups.length > 1 };
}

/** Whether a ranking picks all the outputs and nothing else. */
export const picksJust = (outputs: readonly Outputs[], ranking: Hierarchy): boolean =>
  outputs.every((each) => !lossUnder(ranking, each) && tiesUnder(ranking, each).length === 0);

/** The ties that are left when each datum in turn has been tried with its other parses, which may win alone. Nothing if the effort ran out. */
function lastingTies(all: readonly Outputs[], order: readonly number[], space: Space): Tie[] | undefined {
  const narrowed = new Map(all.flatMap(({ data }) => data.map((datum) => [datum, datum])));
  const lasting = new Set<Datum>();
  const tiesBy = (some: readonly number[]): Tie[] =>
    all.flatMap((each) => tiesUnder(fromOrder(some), each).slice(0, 1));
  for (let ties = tiesBy(order); ;) {
    const tie = ties.find(({ datum }) => !lasting.has(datum));
    if (!tie) return ties;
    if (isSpent()) return undefined;
    const { datum, winner } = tie;
    const others = narrowed
      .get(datum)!
      .acceptable.contenders()
      .filter(({ violations }) => !sameViolations(violations, winner.violations));
    const untied = { ...datum, acceptable: new Table(others) };
    const solution =
      others.length > 0 ? solve([...new Map(narrowed).set(datum, untied).values()], space) : undefined;
    if (solution?.kind === 'undecided') return undefined;
    if (solution?.kind === 'ranking') {
      narrowed.set(datum, untied);
      ties = tiesBy(solution.order);
    } else lasting.add(datum);
  }
}

/** What the analyst's ranking makes of some outputs. */
interface Claimed {
  readonly lost: ReadonlyMap<Outputs, ReturnType<typeof lossUnder>>;
  readonly isPicked: (outputs: Outputs) => boolean;
  /** The ranking as an order, if it keeps the restrictions and picks all the outputs that do not vary. */
  readonly order?: readonly number[];
}

export function underClaim(outputs: readonly Outputs[], space: Space, claim?: Hierarchy): Claimed {
  const lost = new Map(outputs.map((each) => [each, claim && lossUnder(claim, each)]));
  const isPicked = (each: Outputs): boolean => claim !== undefined && !lost.get(each);
  const isRight =
    claim &&
    outputs.every((each) => each.varies || isPicked(each)) &&
    space.restrictions.every(([high, low]) => outranks(claim, high, low));
  return { lost, isPicked, order: isRight ? claim.strata.flat() : undefined };
}

/** What an earlier search found for the data that do not vary. */
export interface Found {
  /** Whether one ranking gives them all, with their chosen parses. */
  readonly fits?: boolean;
  /** One that does, or that gives all but the exceptions. */
  readonly order?: readonly number[];
  readonly exceptions?: readonly Outputs[];
}

/** @param claim the analyst's ranking. */
export function judge(
  outputs: readonly Outputs[],
  space: Space,
  claim?: Hierarchy,
  found: Found = {},
): Judgment {
  const known = found.fits ? found.order : undefined;
  const { lost, isPicked, order: claimed } = underClaim(outputs, space, claim);
  const single = outputs.filter(({ varies }) => !varies);
  const data = single.flatMap((each) => each.data);
  const given = known ?? claimed;

  const rivals = new Rivals();
  for (const datum of found.exceptions?.flatMap((each) => each.data) ?? []) rivals.suspects.add(datum);
  const search = (some: readonly Datum[]): Solution => briefly(() => solve(some, space, rivals));
  // Where evaluation is costly, one ranking that gives all the data spares asking of each whether any does.
  const isCostly = (): boolean => data.some(({ tableau }) => tableau.candidates.isVast);
  const first = !given && !found.order && isCostly() ? search(data) : undefined;
  const best = given ?? found.order ?? (first?.kind === 'ranking' ? first.order : undefined);
  const missed = new Set(given ? [] : !best ? single : found.exceptions);
  const doubtful = outputs.filter((each) => each.varies === true || missed.has(each));
  const bounded = new Set(
    doubtful.flatMap((each) => (isPicked(each) ? [] : each.data.filter((datum) => !someParseWins(datum)))),
  );
  const rest = data.filter((datum) => !bounded.has(datum));
  const solution: Solution =
    best && [...missed].every((each) => each.data.every((datum) => bounded.has(datum)))
      ? { kind: 'ranking', order: best }
      : first && rest.length === data.length
        ? first
        : search(rest);
  const alone = data.find((datum) => bounded.has(datum));
  const conflict = solution.kind === 'conflict' ? solution.data : alone && [alone];
  const order = solution.kind === 'ranking' && !conflict ? solution.order : undefined;

  const losses = [...lost].flatMap(([{ data: own, parses }, loss]) => {
    if (!loss || loss.datum.acceptable.isEmpty) return [];
    const best = (): Candidate => bestInOrder(loss.datum.acceptable, order ?? claim!.strata.flat()).example();
    return { ...loss, winner: parses?.[own.indexOf(loss.datum)] ?? best() };
  });
  const tiedUnder = (each: Outputs): Tie[] =>
    isPicked(each) ? tiesUnder(claim!, each) : order && !each.varies ? tiesUnder(fromOrder(order), each) : [];
  const ties =
    order && !claim && !known
      ? briefly(() => lastingTies(single, order, space))
      : outputs.flatMap((each) => tiedUnder(each).slice(0, 1));
  return { outputs, bounded: [...bounded], solution, order, conflict, rivals, losses, ties };
}
