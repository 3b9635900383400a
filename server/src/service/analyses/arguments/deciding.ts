/** The stress word that would tell some footings of a list apart. */
import { Sieve } from '../../../engine/eval/sieve';
import { Table } from '../../../engine/eval/table';
import { cached, range } from '../../../engine/lists';
import { canWinUnder, type Parsing } from '../../../engine/search/parsings';
import { onInput } from '../../../engine/grammar/phonology';
import type { Study } from '../../study/study';

/** Shapes are tried from the shortest, by whole lengths, within both limits. */
const MOST_SYLLABLES = 9;
const MOST_SHAPES = 64;

const MOST_TIED = 50;

export interface Test {
  readonly input: string;
  /** For each way in which it could be heard: the parsings that would be left. */
  readonly outcomes: ReadonlyMap<string, readonly number[]>;
}

export interface Deciding {
  readonly best?: Test;
  /** The length up to which every shape was tried. */
  readonly syllables: number;
}

function testOf(input: string, parsings: readonly Parsing[], { phonology, problem }: Study): Test {
  const groups = onInput(
    () => phonology!.candidatesOf(input).optima([range(problem.constraints.length)]),
    () => [],
  );
  const table = new Table(groups.map((group) => group.example()));
  const sieve = Sieve.of(table);
  const outcomes = new Map<string, number[]>();
  parsings.forEach(({ basis }, p) => {
    const winning = sieve.contenders.filter((_, member) => canWinUnder(member, sieve, basis));
    const forms = winning.flatMap((winner) => groups[table.all().indexOf(winner)].shortest(MOST_TIED));
    for (const overt of new Set(forms.map((form) => form.overt))) cached(outcomes, overt, () => []).push(p);
  });
  return { input, outcomes };
}

/** The most and the fewest parsings that would be left. */
const leftBy = ({ outcomes }: Test): [worst: number, least: number] => {
  const sizes = [...outcomes.values()].map(({ length }) => length);
  return [Math.max(...sizes), Math.min(...sizes)];
};

/** The shortest word, of the weights that the list has, that leaves the fewest parsings at worst. Nothing for other data. */
export function decidingWord(parsings: readonly Parsing[], study: Study): Deciding | undefined {
  const syllables = study.entries.flatMap(({ word }) => word?.syllables ?? []);
  if (syllables.length === 0) return undefined;
  const weights = [...'LHS'].filter((weight) => syllables.some((each) => each.weight === weight));
  let best: Test | undefined;
  let bar = [parsings.length, parsings.length];
  let [shapes, tried] = [weights, weights.length];
  for (; ; shapes = shapes.flatMap((shape) => weights.map((weight) => shape + weight))) {
    for (const shape of shapes) {
      const test = testOf(shape, parsings, study);
      const [worst, least] = leftBy(test);
      if (test.outcomes.size > 0 && (worst < bar[0] || (worst === bar[0] && !best && least < bar[1])))
        [best, bar] = [test, [worst, least]];
    }
    tried += shapes.length * weights.length;
    if (bar[0] === 1 || shapes[0].length === MOST_SYLLABLES || tried > MOST_SHAPES)
      return { best, syllables: shapes[0].length };
  }
}
