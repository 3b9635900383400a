/** Why no rankings derive some data. */
import { learnDerivations, type Learnt } from '../../engine/derivations/learn';
import { briefly } from '../../engine/effort';
import type { Goal } from '../../engine/derivations/model';
import { obstacleTo, type Need } from '../../engine/derivations/obstacle';
import { readAs, type Finding } from '../../formats/finding';
import { bareForm } from '../../formats/notation/forms';
import type { Word } from '../../formats/words/read';
import { goalsOf, isOneEvaluation, variantsIn } from '../study/derivations/entries';
import type { Derivations } from '../study/derivations/model';
import { condition, some } from '../wording';
import { chainInWords, shownForm } from './derivation';

const nameOf = ({ text }: Word): string => text.replace(/\s+/g, ' ');

/** “step 1 needs A above B, and step 2 the reverse”. */
function needsInWords(needs: readonly Need[], steps: number, names: readonly string[]): string {
  const ws = new Set(needs.flatMap(({ w }) => w));
  const rows = needs.map(({ w, l, step }) => ({ w, l: l.filter((c) => ws.has(c)), step }));
  const clauses = rows.map(({ w, l, step }, i) => {
    const who = step === undefined ? 'restrict:' : step === steps - 1 ? 'stopping there' : `step ${step + 1}`;
    const isReverse =
      i === 1 && rows.length === 2 && w.length === 1 && l.length === 1 && rows[0].w.length === 1;
    return `${who} ${isReverse ? 'the reverse' : `needs ${condition({ w, l }, names)}`}`;
  });
  return clauses.length === 2 ? clauses.join(', and ') : clauses.join('; ');
}

function whyUnreached(goal: Goal, word: Word, { space, isSerial }: Derivations): string {
  const obstacle = isSerial ? obstacleTo(goal, space) : undefined;
  if (!obstacle) return '';
  if (obstacle.kind === 'steps')
    return `: in ${chainInWords(obstacle.way, goal.start, word)}, ${needsInWords(obstacle.needs, obstacle.way.length, space.constraints)}`;
  if (obstacle.kind === 'typed')
    return obstacle.step >= goal.steps!.length
      ? ': no ranking lets it stop there'
      : `: step ${obstacle.step + 1} ${obstacle.isCandidate ? 'wins under no ranking' : 'is not one operation'}`;
  const reached = [...new Set(obstacle.reached.map(({ form }) => shownForm(form, word)))];
  return reached.length === 0
    ? ': no first step improves on the input'
    : `: every way to it has a step that is no improvement. Improvements lead at most to ${some(reached)}`;
}

/** Whether the rankings could give a word's sounds, so that just its dots stand in the way. */
function hasWrongDots(goal: Goal, { entries, space }: Derivations): boolean {
  const { word, sound } = entries.find((entry) => entry.goal === goal)!;
  const bySound: Goal = { ...goal, isEnd: ({ form }) => form === sound };
  return (
    sound !== undefined &&
    sound !== bareForm(word.overt!) &&
    briefly(() => learnDerivations([bySound], space)).kind === 'rankings'
  );
}

export function conflictInWords(
  { goals, minimal }: Extract<Learnt, { kind: 'conflict' }>,
  derived: Derivations,
): string {
  const all = goalsOf(derived);
  const words = goals.map((goal) => all.get(goal)!);
  const open = derived.levels.filter((_, level) => !derived.space.fixed[level]).map(({ name }) => name);
  const under = derived.isSerial
    ? ''
    : open.length > 0
      ? `, under any ranking of ${some(open)}`
      : ', under the rankings that the levels have. One that has none is learnt';
  if (goals.length === 1) {
    const lack = derived.lackOf?.(words[0]);
    if (!lack?.isSure && hasWrongDots(goals[0], derived))
      return `No derivation reaches this form, ${nameOf(words[0])}${under}. Its sounds can be derived, but not with these syllables.`;
    const reason = lack?.isSure ? '' : `${under}${whyUnreached(goals[0], words[0], derived)}`;
    return `No derivation reaches this form, ${nameOf(words[0])}${reason}.${lack ? ` ${lack.message}` : ''}`;
  }
  return `No one grammar derives ${some(words.map(nameOf))}${under}.${minimal ? ` Any ${goals.length > 2 ? goals.length - 1 : 'one'} of them can be derived.` : ''}`;
}

/** What an analysis of single evaluations has to assume of a derivation. */
export function notesOnSteps(derived: Derivations): Finding[] {
  const { level, derivation } = derived.document.settings;
  const message =
    'Each step is taken as a tableau of its own. The forms on the way are those of the file’s ranking, or else of one that derives the data.';
  return derived.entries.every(isOneEvaluation)
    ? []
    : [readAs((level ?? derivation)!.key.span, message), ...leftOutOf(derived)];
}

export const leftOutOf = (derived: Derivations): Finding[] =>
  variantsIn(derived).map(([{ word }]) =>
    readAs(word.span, `/${word.input}/ is left out, since its winners vary.`),
  );
