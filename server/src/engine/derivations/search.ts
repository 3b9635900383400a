/** The derivations that some rankings give, found by choosing a winner at each stage that the earlier choices allow. */
import { isSpent, onPart, spend, unlessSpent, upTo } from '../effort';
import { Sieve } from '../eval/sieve';
import { Table } from '../eval/table';
import { once, cached, range } from '../lists';
import { fusionalReduction } from '../ot/basis';
import { compare, restrictionRows, type Erc } from '../ot/erc';
import { fromOrder, type Hierarchy } from '../ot/hierarchy';
import type { Candidate, Problem } from '../ot/model';
import { rcd } from '../ot/rcd';
import { winnersUnder } from '../search/parsings';
import { MOST_STAGES, survey, TooBranching, WIDE } from './branching';
import { judgeOf, type Judge } from './judge';
import { MOST_STEPS, movesOf, type Goal, type Move, type Stage } from './model';

export interface DerivationSpace extends Pick<Problem, 'constraints' | 'restrictions'> {
  /** By level: its hierarchy, unless that is sought. */
  readonly fixed: readonly (Hierarchy | undefined)[];
}

/** The same with the ranking of every level sought. */
export const unranked = (space: DerivationSpace): DerivationSpace => ({
  ...space,
  fixed: space.fixed.map(() => undefined),
});

/** Candidates that win together under some ranking. */
export interface Option {
  readonly winner: Candidate;
  moves(): readonly Move[];
  /** What their winning asks of the ranking. */
  needs(): readonly Erc[];
}

/** What it costs, in steps of effort, to find a stage's winners under a given hierarchy. */
export const JUDGING = 1000;

/** A step of this search takes about a tenth of the time of the work on one edge of a lattice. */
const STEPS_PER_EDGE = 10;
const USUAL_GOALS = 100;

/** Runs searches under the user's limit on the work on lattices, which grows with the goals where those are many. */
export function withinLimit<T>(limit: number, goals: readonly Goal[], search: () => T): T {
  const edges = limit * Math.max(1, goals.length / USUAL_GOALS);
  return upTo(STEPS_PER_EDGE * edges, () => onPart(Infinity, edges, search));
}

const known = new WeakMap<Stage, { sieve: Sieve; options: readonly Option[] }>();

export function contestAt(stage: Stage, size: number): { sieve: Sieve; options: readonly Option[] } {
  return cached(known, stage, () => {
    const groups = stage.candidates.optima([range(size)]);
    const contenders = groups.map((tied) => tied.example());
    const options = contenders.map((winner, i) => ({
      winner,
      moves: once(() => movesOf(stage, groups[i])),
      needs: once(() =>
        fusionalReduction(
          contenders.map(({ violations }) => compare(winner.violations, violations)),
          size,
        ),
      ),
    }));
    return { sieve: Sieve.of(Table.ofContenders(contenders)), options };
  });
}

export interface LevelChoice {
  readonly goal: Goal;
  readonly stage: Stage;
  readonly moves: readonly Move[];
}

export interface FittingRankings {
  /** By level: a ranking gives these derivations if and only if it meets them. */
  readonly bases: readonly (readonly Erc[])[];
  readonly choices: readonly LevelChoice[];
}

/** A stage still to be decided, and those after it. */
interface Agenda {
  readonly goal: Goal;
  readonly stage: Stage;
  /** The stages that led to it. */
  readonly path: readonly Stage[];
  /** Whether it is to follow the goal's steps. Of tied branches, only one can. */
  readonly follows: boolean;
  readonly rest?: Agenda;
}

/** Where winners tie: every branch must meet the goal; one must; or each is just followed until it ends or is stopped. */
export type Ties = 'all' | 'any' | 'open';

/** The agendas that can follow some moves. */
function agendasAfter(
  item: Agenda,
  moves: readonly Move[],
  ties: Ties,
): { moves: readonly Move[]; agenda?: Agenda }[] {
  const { goal, follows, rest } = item;
  const path = [...item.path, item.stage];
  const isEndless = ({ next }: Move): boolean =>
    next !== undefined && (path.includes(next) || path.length >= MOST_STEPS || next.isTooLong);
  const isFine = (move: Move): boolean => (move.next ? !isEndless(move) : goal.isEnd(move));
  const step = goal.steps?.[item.path.length];
  const isTyped = (move: Move): boolean =>
    follows && (step ? move.next !== undefined && step(move) : !move.next);
  const onto = (some: readonly Move[]): { moves: readonly Move[]; agenda?: Agenda } => ({
    moves: some,
    agenda: some.reduceRight<Agenda | undefined>(
      (after, move) =>
        move.next && !isEndless(move)
          ? { goal, stage: move.next, path, follows: isTyped(move), rest: after }
          : after,
      rest,
    ),
  });
  if (ties === 'open') return [onto(moves)];
  const fine = moves.filter(isFine);
  if (ties === 'any') return fine.filter((move) => !follows || isTyped(move)).map((move) => onto([move]));
  return fine.length > 0 && fine.length === moves.length && (!follows || moves.some(isTyped))
    ? [onto(moves)]
    : [];
}

/**
 * Reports each way to meet the goals, until `found` returns true. What it is given holds only until it returns.
 * @returns whether the effort sufficed.
 */
export function searchDerivations(
  goals: readonly Goal[],
  { constraints: { length: size }, restrictions, fixed }: DerivationSpace,
  ties: Ties,
  found: (analysis: FittingRankings) => boolean,
): boolean {
  const choices: LevelChoice[] = [];
  const decided = new Map(goals.map((goal) => [goal, [new Set<Stage>(), new Set<Stage>()]]));
  const decidedLike = ({ goal, follows }: Agenda): Set<Stage> => decided.get(goal)![Number(follows)];
  const judges = fixed.map((hierarchy) => hierarchy && judgeOf(hierarchy));

  const waysFrom = (
    item: Agenda,
    bases: FittingRankings['bases'],
  ): { choice: LevelChoice; agenda?: Agenda; bases(): FittingRankings['bases'] }[] => {
    const { goal, stage } = item;
    const judge = judges[stage.level];
    const ways = (
      moves: readonly Move[],
      after: () => FittingRankings['bases'],
    ): ReturnType<typeof waysFrom> =>
      agendasAfter(item, moves, ties).map((way) => ({
        choice: { goal, stage, moves: way.moves },
        agenda: way.agenda,
        bases: after,
      }));
    if (judge) {
      spend(JUDGING);
      return ways(judge.movesAt(stage), () => bases);
    }
    const { sieve, options } = contestAt(stage, size);
    spend(options.length * size * size);
    const possible = winnersUnder(sieve, bases[stage.level]).map((member) => options[member]);
    return possible.flatMap((option) =>
      ways(
        option.moves(),
        // Where no other can win, what it needs follows already.
        () =>
          possible.length === 1
            ? bases
            : bases.with(stage.level, fusionalReduction([...bases[stage.level], ...option.needs()], size)),
      ),
    );
  };

  const surveyed = new Set<Goal>();
  const surveyOnce = (goal: Goal, bases: FittingRankings['bases']): void => {
    // A search for rankings that meet a goal may drop these long before it has followed all their branches.
    if (surveyed.has(goal) || (ties !== 'open' && judges.includes(undefined))) return;
    surveyed.add(goal);
    const fitting = (level: number): Judge => judgeOf(fromOrder(rcd(bases[level], size).strata.flat()));
    survey(
      goal.start,
      judges.map((judge, level) => judge ?? fitting(level)),
    );
  };

  /** @returns whether to stop. */
  const visit = (first: Agenda | undefined, given: FittingRankings['bases']): boolean => {
    const [depth, marked] = [choices.length, [] as Agenda[]];
    let [agenda, bases] = [first, given];
    let stops: boolean;
    for (;;) {
      while (agenda && decidedLike(agenda).has(agenda.stage)) agenda = agenda.rest;
      if (!agenda || isSpent()) {
        stops = isSpent() || found({ bases, choices });
        break;
      }
      const reached = decidedLike(agenda).add(agenda.stage).size;
      if (reached > MOST_STAGES) throw new TooBranching(agenda.goal.start);
      if (reached === WIDE) surveyOnce(agenda.goal, bases);
      marked.push(agenda);
      const ways = waysFrom(agenda, bases);
      if (ways.length !== 1) {
        const here = choices.length;
        stops = ways.some((way) => {
          choices.splice(here, 1, way.choice);
          return visit(way.agenda, way.bases());
        });
        break;
      }
      choices.push(ways[0].choice);
      [agenda, bases] = [ways[0].agenda, ways[0].bases()];
    }
    choices.length = depth;
    for (const item of marked) decidedLike(item).delete(item.stage);
    return stops;
  };
  const agenda = goals.reduceRight<Agenda | undefined>(
    (rest, goal) => ({ goal, stage: goal.start, path: [], follows: goal.steps !== undefined, rest }),
    undefined,
  );
  const restricted = fixed.map(() => restrictionRows(restrictions));
  unlessSpent(
    () => visit(agenda, restricted),
    () => true,
  );
  return !isSpent();
}
