/** The stress word that would tell some footings of a list apart. */
import { Sieve } from '../eval/sieve';
import { Table } from '../eval/table';
import { cached, range } from '../lists';
import { canWinUnder, type Parsing } from '../search/parsings';
import { onInput, type Phonology } from '../grammar/phonology';

/** Shapes are tried from the shortest, by whole lengths, within both limits. */
const MOST_SYLLABLES = 9;
const MOST_SHAPES = 64;

const MOST_TIED = 50;

export interface TestWord {
  readonly input: string;
  /** For each overt form that it could have: the parsings that would be left. */
  readonly outcomes: ReadonlyMap<string, readonly number[]>;
}

export interface Deciding {
  readonly best?: TestWord;
  /** The length up to which every shape was tried. */
  readonly syllables: number;
}

function testOf(input: string, parsings: readonly Parsing[], phonology: Phonology): TestWord {
  const groups = onInput(
    () =>
      phonology
        .candidatesOf(phonology.inputOf(input))
        .optima([range(parsings[0].winners[0].violations.length)]),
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
const leftBy = ({ outcomes }: TestWord): [worst: number, least: number] => {
  const sizes = [...outcomes.values()].map(({ length }) => length);
  return [Math.max(...sizes), Math.min(...sizes)];
};

/** The shortest word of some syllable weights that leaves the fewest parsings, however it turns out to be stressed. */
export function decidingWord(
  parsings: readonly Parsing[],
  weights: readonly string[],
  phonology: Phonology,
): Deciding {
  let best: TestWord | undefined;
  let bar = [parsings.length, parsings.length];
  let [shapes, tried] = [weights, weights.length];
  for (; ; shapes = shapes.flatMap((shape) => weights.map((weight) => shape + weight))) {
    for (const shape of shapes) {
      const test = testOf(shape, parsings, phonology);
      const [worst, least] = leftBy(test);
      if (test.outcomes.size > 0 && (worst < bar[0] || (worst === bar[0] && !best && least < bar[1])))
        [best, bar] = [test, [worst, least]];
    }
    tried += shapes.length * weights.length;
    if (bar[0] === 1 || shapes[0].length === MOST_SYLLABLES || tried > MOST_SHAPES)
      return { best, syllables: shapes[0].length };
  }
}
