import { charge } from '../effort';
import type { Marks } from '../fst/machine';
import { groupBy, sum } from '../lists';
import type { Strata, Violations } from '../ot/model';
import { Refusal } from '../refusal';
import { Front } from './front';
import { stretchesOf, type Edge, type Paths } from './paths';
import { runsOf, type Run } from './runs';

/** The most profiles that a sweep may try for one input, which bounds its memory however large the request. */
const MAX_TRIED = 40_000_000;

/** With at most this many profiles at a state, a sweep is cheap. */
const FEW = 50;

/**
 * A violation profile with which a state is reached. Each of its `ways` is a last run, and the arrival that the run
 * extends. Where the two sweeps meet, a whole suffix stands in the run's place.
 */
interface Arrival {
  readonly violations: Violations;
  readonly ways: [Run | Arrival, Arrival][];
}

/** A winning profile, and the paths that have it. */
export interface Optimum {
  readonly violations: Violations;
  paths(): Paths;
}

/**
 * The paths that win under some refinement of the strata, by profile. A winner's every prefix wins among the paths to
 * its state, so each state keeps only such profiles (Riggle 2004). The same holds of suffixes. Since profiles multiply
 * with length, the last stretches of a rich lattice are swept from the end, and the two parts are joined.
 */
export function optimaOf(paths: Paths, strata: Strata, zero: Marks): Optimum[] {
  const constraints = strata.flat();
  const runs = runsOf(paths, constraints, zero);
  const forward = new Sweep(runs, paths.end, 'from', strata, zero);
  let backward: Sweep | undefined;
  const stretches = stretchesOf({ edges: runs });
  for (let first = 0, last = stretches.length - 1; first <= last;) {
    if (forward.width > FEW) backward ??= new Sweep(runs, paths.end, 'to', strata, zero);
    if (backward && backward.width <= FEW) backward.complete(stretches[last--]);
    else forward.complete(stretches[first++]);
  }
  return forward
    .finish(paths.end, backward)
    .sort(({ violations: a }, { violations: b }) => {
      const c = constraints.find((each) => a[each] !== b[each])!;
      return a[c] - b[c];
    })
    .map((arrival) => ({ violations: arrival.violations, paths: () => pathsTo(arrival, paths) }));
}

interface State {
  readonly front: Front<Arrival>;
  readonly waiting: Arrival[];
}

/** Carries the profiles that may win from one end of a lattice toward the other. */
class Sweep {
  /** The most profiles that a completed state has. */
  width = 1;
  private readonly states: State[] = [];
  private readonly completed = new Map<number, Arrival[]>();
  private readonly leaving: ReadonlyMap<number, readonly Run[]>;
  private readonly total: number[];
  /** Sends the profiles of the last stretch that was completed out of it. */
  private sendOnward = (): void => {};
  private tried = 0;

  constructor(
    runs: readonly Run[],
    end: number,
    private readonly near: 'from' | 'to',
    private readonly strata: Strata,
    zero: Marks,
  ) {
    this.leaving = groupBy(runs, (run) => run[near]);
    this.total = [...zero];
    arrive(this.at(near === 'from' ? 0 : end), { violations: zero, ways: [] });
    if (near === 'to') this.complete([end, end]);
  }

  /** Finds all the profiles of a stretch of states. Its cycles are followed until they give no new profile. */
  complete([first, last]: readonly [number, number]): void {
    this.sendOnward();
    const send = (prefix: Arrival, state: number, isInside: boolean): boolean => {
      let grown = false;
      for (const run of this.leaving.get(state) ?? []) {
        const next = this.near === 'from' ? run.to : run.from;
        if ((first <= next && next <= last) === isInside)
          grown = this.offer(this.at(next), prefix, run, run.weight) || grown;
      }
      return grown;
    };
    const sent: [Arrival, number][] = [];
    for (let grown = true; grown;) {
      grown = false;
      for (let state = first; state <= last; state++) {
        for (const prefix of takeFresh(this.at(state))) {
          grown = send(prefix, state, true) || grown;
          sent.push([prefix, state]);
        }
      }
    }
    const kept = sent
      .filter(([{ violations }, state]) => first === last || this.at(state).front.fateOf(violations))
      .map(([prefix, state]) => ({ prefix, state, marks: sum(prefix.violations) }))
      // Those with few marks go first, since they bound the most.
      .sort((a, b) => a.marks - b.marks);
    for (const [state, own] of groupBy(kept, ({ state }) => state)) {
      this.completed.set(
        state,
        own.map(({ prefix }) => prefix),
      );
      this.width = Math.max(this.width, own.length);
    }
    this.sendOnward = () => kept.forEach(({ prefix, state }) => send(prefix, state, false));
  }

  /** The whole paths that win, once this sweep and any from the end have between them completed every stretch. */
  finish(end: number, backward?: Sweep): Arrival[] {
    this.sendOnward();
    if (!backward) return takeFresh(this.at(end));
    const whole = { front: new Front<Arrival>(this.strata), waiting: [] };
    const meetings = [...backward.completed].flatMap(([state, rest]) => {
      const [before, after] = [takeFresh(this.at(state)), rest].map((own) => [
        ...groupBy(own, ({ violations }) => sum(violations)),
      ]);
      return before.flatMap(([a, prefixes]) =>
        after.map(([b, suffixes]) => ({ prefixes, suffixes, marks: a + b })),
      );
    });
    for (const { prefixes, suffixes } of meetings.sort((a, b) => a.marks - b.marks))
      for (const prefix of prefixes)
        for (const suffix of suffixes) this.offer(whole, prefix, suffix, suffix.violations);
    return takeFresh(whole);
  }

  /** Says whether the prefix with one more step is a new profile that may win. */
  private offer(state: State, prefix: Arrival, step: Run | Arrival, marks: Violations): boolean {
    if (++this.tried > MAX_TRIED)
      throw new Refusal(
        'This input has too many possible winners to search. Rank some constraints, or shorten it.',
      );
    const { total } = this;
    charge(total.length + state.front.words);
    for (let c = 0; c < total.length; c++) total[c] = prefix.violations[c] + marks[c];
    const fate = state.front.fateOf(total);
    if (fate === true) arrive(state, { violations: total.slice(), ways: [[step, prefix]] });
    else if (fate) fate.ways.push([step, prefix]);
    return fate === true;
  }

  private at(state: number): State {
    return (this.states[state] ??= { front: new Front(this.strata), waiting: [] });
  }
}

function arrive({ front, waiting }: State, arrival: Arrival): void {
  front.add(arrival);
  waiting.push(arrival);
}

/** The new arrivals, less those that later ones have bounded. */
function takeFresh({ front, waiting }: State): Arrival[] {
  return waiting.splice(0).filter(({ violations }) => front.fateOf(violations));
}

function pathsTo(last: Arrival, { end, cyclic }: Paths): Paths {
  const edges = new Set<Edge>();
  const reached = new Set([last]);
  for (const { ways } of reached) {
    for (const [step, before] of ways) {
      if ('ways' in step) reached.add(step);
      else for (let run: Run | undefined = step; run; run = run.before) edges.add(run.last);
      reached.add(before);
    }
  }
  return { edges: [...edges].sort((a, b) => a.from - b.from), end, cyclic };
}
