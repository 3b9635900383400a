/** Why the user's own constraints leave some forms unexplained. */
import { briefly } from '../../../engine/effort';
import type { Datum } from '../../../engine/ot/model';
import type { CheckedGuess } from '../../../engine/paradigms/checked';
import { spaceOf } from '../../../engine/paradigms/methods';
import { soundsOf, spelled } from '../../../engine/phonology/forms/form';
import { datumFor } from '../../../engine/phonology/parses';
import { solve } from '../../../engine/search/solve';
import type { ProblemSet } from '../../study/paradigms/problem-set';
import { writeInput } from '../../study/paradigms/word-list';
import { unreadable } from '../../study/segments/uncounted';
import { some } from '../../wording';

const MOST_REASONS = 5;

/** @param checked has all the forms of the table. */
export function shortfallOf(checked: CheckedGuess, { setup, spell, typed }: ProblemSet): string[] {
  const { phonology, ungenerated } = checked;
  const reasons = ungenerated.slice(0, MOST_REASONS).map((word) => {
    const [input, output] = [checked.inputOf(word.input), checked.outputOf(word)];
    const token = { ...typed.get(word.form!)!, text: `[${spelled(soundsOf(output))}]` };
    return unreadable({ input, output, typed: token }, setup, phonology, false).message;
  });
  const mappings = new Map(
    checked.words
      .filter((word) => word.form && !ungenerated.includes(word))
      .map((word): [Datum, string] => {
        const [input, output] = [checked.inputOf(word.input), checked.outputOf(word)];
        const text = writeInput(word.input.map(spell));
        const tableau = { input: text, candidates: phonology.candidatesOf(input) };
        const datum = { ...datumFor(output), tableau, acceptable: phonology.parsesOf(input, output) };
        return [datum, `/${text}/ → ${spell(word.form!.phones)}`];
      }),
  );
  const solution = briefly(() => solve([...mappings.keys()], spaceOf(checked)));
  if (solution.kind === 'conflict') {
    const conflict = solution.data.map((datum) => mappings.get(datum)!);
    reasons.push(
      `No ranking of these constraints gives ${some(conflict)}${conflict.length > 1 ? ' together' : ''}.`,
    );
  }
  return reasons.length > 0 || solution.kind !== 'ranking'
    ? reasons
    : ['Some rivals tie with their winners, and no constraint tells them apart.'];
}
