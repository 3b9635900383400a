import type { Problem, Strata } from '../ot/model';
import { inPhase } from '../progress';
import { Rivals, searchedIn } from '../search/rivals';
import type { Outcome, Run } from './learner';
import { learnByRcd } from './rcd';

/** So many data are tried between two runs. */
const BATCH = 200;

/**
 * Runs a learner of winner–loser rows without listing the contenders of vast lattices, or of a long list. It learns from the
 * rivals met so far, and starts again whenever its result lets a new one win. Only the last run is recorded.
 */
export function fromErrors<O extends Outcome, R extends Pick<Run, 'rivalsOf'>>(
  { data }: Problem,
  newRun: () => R,
  learn: (run: R) => O,
): O {
  const isSearched = searchedIn(data);
  let waiting = data.filter(isSearched);
  if (waiting.length === 0) return learn(newRun());
  const rivals = new Rivals();
  const rivalsOf: Run['rivalsOf'] = (datum) =>
    isSearched(datum) ? rivals.errorsOn(datum) : datum.tableau.candidates.rivals();
  /** Tries batches of data until one has errors. The next round starts after that batch. */
  const errsUnder = (strata: Strata): boolean => {
    let [tried, erred] = [0, false];
    for (const datum of inPhase('Trying a ranking on the data', waiting)) {
      erred = rivals.challenge(datum, strata) || erred;
      if (++tried % BATCH === 0 && erred) break;
    }
    waiting = [...waiting.slice(tried), ...waiting.slice(0, tried)];
    return erred;
  };
  for (let erred = true; erred;) {
    const { converged, hierarchy } = learn({ ...newRun(), rivalsOf, record: undefined, progress: undefined });
    erred = converged && errsUnder(hierarchy.strata);
  }
  return learn({ ...newRun(), rivalsOf });
}

export function rcdFromErrors(problem: Problem): Outcome {
  return fromErrors(
    problem,
    () => ({}),
    (run) => learnByRcd(problem, run),
  );
}

/** Strata that pick every winner in any order, if there are some. For data without hidden structure. */
export function strataFor(problem: Problem): Strata | undefined {
  const { converged, hierarchy } = rcdFromErrors(problem);
  return converged ? hierarchy.strata : undefined;
}
