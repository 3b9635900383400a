import { cached } from '../../engine/lists';
import { isConflict, readAsAll, replacing, type Finding, type Fix } from '../../formats/finding';
import { writeSyllables, writeWeightRules } from '../../formats/words/stress-word';
import type { WordList } from '../../formats/words/read';
import { some } from '../wording';
import { someParseWins, type Remedy } from './hidden';
import { settingEdit } from '../../formats/edits/settings';
import type { Weight } from '../../formats/words/syllable';
import type { Syllable } from '../../formats/words/syllable';
import { onInput } from '../../engine/grammar/phonology';
import { lacksSecondary, NO_SECONDARY } from '../study/secondary-stress';
import type { Study } from '../study/study';
import { hasTone } from '../../formats/transcription/phones';
import { heardAs, printedLetters } from '../../formats/words/word';

const WEIGHT_NAMES: Record<Weight, string> = { L: 'light', H: 'heavy', S: 'superheavy' };

/** What can be said of a word list without its grammar. */
export function checkNotation(list: WordList): Finding[] {
  return [...offerUnmarked(list), ...unlistedRhymes(list), ...tones(list)];
}

function tones({ words }: WordList): Finding[] {
  return readAsAll(
    words.filter((word) => hasTone(printedLetters(word)?.join('') ?? '')).map(({ span }) => span),
    'No constraint sees tone, so its marks are passed over. Beside ˈ, every accent is read as a tone.',
  );
}

const unmarking = (list: WordList): Fix => ({
  title: 'Add “secondary: unmarked”',
  edits: [settingEdit(list, 'secondary', 'unmarked')],
});

function offerUnmarked(list: WordList): Finding[] {
  const word = lacksSecondary(list);
  return word
    ? [{ code: 'no-secondary', span: word.span, message: NO_SECONDARY, fixes: [unmarking(list)] }]
    : [];
}

/** Where no ranking explains such a list, the missing stresses are the likeliest cause, so their cure comes first. */
export function blamingSecondary(findings: readonly Finding[], list: WordList): readonly Finding[] {
  if (!lacksSecondary(list)) return findings;
  const fix = unmarking(list);
  return findings.map((finding) =>
    isConflict(finding)
      ? { ...finding, message: `${finding.message} ${NO_SECONDARY}`, fixes: [fix, ...(finding.fixes ?? [])] }
      : finding,
  );
}

/** A rhyme that `weights:` leaves out is light, which is hardly meant where a part of it is heavy already. */
function unlistedRhymes({ words, weightRules: rules, settings }: WordList): Finding[] {
  if (!rules) return [];
  const rhymes = new Set(
    words.flatMap(({ syllables = [] }) => syllables.flatMap(({ rhyme }) => rhyme ?? [])),
  );
  const completed = new Map(rules);
  for (const rhyme of rhymes) {
    const parts = [...rules]
      .filter(([part]) => rhyme.includes(part))
      .flatMap(([, weight]) => (weight === 'L' ? [] : weight));
    if (!rules.has(rhyme) && parts.length > 0) completed.set(rhyme, parts.includes('S') ? 'S' : 'H');
  }
  const added = [...completed.keys()].slice(rules.size);
  if (added.length === 0) return [];
  const { span } = settings.weights!.value;
  const message = `Some words have the rhyme ${some(added, 'or')}, which this line leaves light although a shorter one is not.`;
  return [
    {
      code: 'unlisted-rhyme',
      span,
      message,
      fixes: [replacing(span, writeWeightRules(completed), `Add ${some(added)}`)],
    },
  ];
}

/** Offers each change to one syllable's weight that lets some ranking explain the word, from the last syllable back. */
export function reweighing({ phonology, document }: Study<WordList>): Remedy {
  const known = new Map<string, boolean>();
  const isRescued = (syllables: readonly Syllable[]): boolean => {
    const { input, overt, parse = overt! } = heardAs(syllables, document);
    const canWin = (): boolean => {
      const candidates = phonology!.candidatesOf(input);
      return someParseWins({ tableau: { input: '', candidates }, acceptable: candidates.heardAs(parse) });
    };
    return cached(known, parse, () => onInput(canWin, () => false));
  };
  return ({ word, span }) => {
    const syllables = word?.syllables ?? [];
    const changes = [...(syllables.length <= 20 ? syllables.entries() : [])]
      .reverse()
      .flatMap(([i, syllable]) =>
        (['L', 'H', 'S'] as const)
          .filter((weight) => weight !== syllable.weight)
          .map((weight) => ({
            changed: syllables.with(i, { ...syllable, weight }),
            what: `${syllable.letters || `syllable ${i + 1}`} as ${WEIGHT_NAMES[weight]}`,
          }))
          .filter(({ changed }) => isRescued(changed)),
      );
    return {
      advice: changes.length > 0 ? ` Counting ${changes[0].what} would rescue it.` : '',
      // In plain IPA the weight follows from the letters, so there is nothing in the word to change.
      fixes: syllables.some(({ rhyme }) => rhyme)
        ? []
        : changes.map(({ changed, what }) => replacing(span, writeSyllables(changed), `Count ${what}`)),
    };
  };
}
