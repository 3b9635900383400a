import { MARK } from '../grammar/marking';
import { subtract } from '../fst/boolean';
import { arcsByInput, compose } from '../fst/compose';
import { EPSILON, explore, MAX_STATES, TooLarge, type Arc, type Fst } from '../fst/machine';
import { minimize } from '../fst/minimize';
import { project, union } from '../fst/regular';
import { cached, packed } from '../lists';
import { markedInputs } from './marked';
import { unbeaten } from './matching';

/** A symbol that no grammar has, which ends an input with its fewest marks. */
const tally = (marks: number): string => `\0${marks}`;

/**
 * Counting (Karttunen 1998): an input keeps its candidates with the fewest marks if those are at most `bound`, and
 * all its candidates otherwise. That equals lenient composition with 0, 1, … `bound` marks, in one construction.
 * `beyond` accepts the inputs that keep all.
 */
export function filterByCounting(marked: Fst, bound: number): { survivors: Fst; beyond: Fst } {
  // Matching never changes an input's fewest marks, and leaves far fewer ways to keep count of. Moving the marks
  // would leave fewer still, but can itself outgrow the limit.
  const fewest = fewestMarks(
    unbeaten(markedInputs(marked), 0, () => false),
    bound,
  );
  const reading = arcsByInput(fewest);
  const width = marked.arcs.length;
  const next = (pair: number, { input, to }: Arc): number | undefined => {
    const at = Math.floor(pair / width);
    const after = input === EPSILON ? at : reading(at).get(input)?.[0].to;
    return after === undefined ? undefined : after * width + to;
  };
  // Inputs that lead to one state of `fewest` have the same future, so a best path reaches each pair of states
  // with the fewest marks that any path does.
  const least = new Map<number, number>();
  for (let marks = 0, layer = [0]; marks <= bound; marks++) {
    const later: number[] = [];
    for (const pair of layer) {
      if (least.has(pair)) continue;
      if (least.set(pair, marks).size > MAX_STATES) throw new TooLarge();
      for (const arc of marked.arcs[pair % width]) {
        const to = next(pair, arc);
        if (to !== undefined) (arc.output === MARK ? later : layer).push(to);
      }
    }
    layer = later;
  }
  const best = explore({
    start: 0,
    isFinal: (pair) =>
      marked.final[pair % width] && reading(Math.floor(pair / width)).has(tally(least.get(pair)!)),
    expand(pair, add) {
      for (const arc of marked.arcs[pair % width]) {
        const to = next(pair, arc);
        if (to !== undefined && least.get(to) === least.get(pair)! + Number(arc.output === MARK))
          add(arc.input, arc.output, to);
      }
    },
  });
  const within = minimize(best);
  const beyond = subtract(project(marked, 'input'), project(within, 'input'));
  return { survivors: union(within, compose(beyond, marked)), beyond };
}

/** A deterministic acceptor of each input followed by the tally of its fewest marks, for those within the bound. */
function fewestMarks(inputs: Fst, bound: number): Fst {
  type Reached = [state: number, marks: number];
  const reading = arcsByInput(inputs);
  const closure = (seeds: Reached[]): Reached[] => {
    const least = new Map<number, number>();
    for (const [state, marks] of seeds) {
      if (marks > bound || marks >= (least.get(state) ?? Infinity)) continue;
      least.set(state, marks);
      for (const { to } of reading(state).get(MARK) ?? []) seeds.push([to, marks + 1]);
    }
    return [...least].sort(([a], [b]) => a - b);
  };
  return minimize(
    explore<Reached[]>({
      start: closure([[0, 0]]),
      key: (reached) => packed(reached.map(([state, marks]) => state * (bound + 1) + marks)),
      isFinal: (reached) => reached.length === 0,
      expand(reached, add) {
        const moves = new Map<string, Reached[]>();
        let best = Infinity;
        for (const [state, marks] of reached) {
          if (inputs.final[state]) best = Math.min(best, marks);
          for (const { input, to } of inputs.arcs[state])
            if (input !== MARK) cached(moves, input, () => []).push([to, marks]);
        }
        for (const [symbol, seeds] of moves) add(symbol, symbol, closure(seeds));
        if (best < Infinity) add(tally(best), tally(best), []);
      },
    }),
  );
}
