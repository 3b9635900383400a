/** Other ways to divide and weigh the syllables of stress words. A tableau's input has its weights already. */
import { share, affords } from '../../../engine/effort';
import { onInput } from '../../../engine/grammar/phonology';
import { cached, groupBy, uniqueBy } from '../../../engine/lists';
import { someParseWins } from '../../../engine/search/judgment';
import { solve } from '../../../engine/search/solve';
import { settingEdit } from '../../../formats/edits/settings';
import { replacing, type Fix } from '../../../formats/finding';
import type { Edit } from '../../../formats/text';
import { withHiatus, withRisingOnsets } from '../../../formats/words/division';
import type { WordList } from '../../../formats/words/read';
import { readSyllables, writeSyllables, writeWeightRules } from '../../../formats/words/stress-word';
import type { Syllable, Weight } from '../../../formats/words/syllable';
import { heardAs, printedLetters } from '../../../formats/words/word';
import { resolve } from '../../study/load';
import type { Sources } from '../../study/sources';
import { hasRhymes, underWeights, usualWeights } from '../../study/weighing';
import { MOST_EXPLAINED } from '../verdict';
import type { Offer, Repair } from './repair';

const TEXTBOOK = 'textbook';

const WEIGHT_NAMES: Record<Weight, string> = { L: 'light', H: 'heavy', S: 'superheavy' };

/** The steps that it costs to divide and weigh a word anew, in all the ways that are tried. */
const REREADING = 100_000;

/** The list as it would be read after some edits. */
interface Rereading {
  readonly what: string;
  readonly list: WordList;
  readonly edits: readonly Edit[];
}

/** The list with dots put into its printed words, if that changes any. */
function dotting(
  list: WordList,
  withDots: (word: string) => string,
  what: (example: string) => string,
): Rereading[] {
  const edits: Edit[] = [];
  const words = list.words.map((word) => {
    const text = printedLetters(word) ? withDots(word.text) : word.text;
    const syllables = text === word.text ? '' : readSyllables(text, list);
    if (typeof syllables === 'string') return word;
    edits.push({ span: word.span, text });
    return { ...word, ...heardAs(syllables, list) };
  });
  return edits.length > 0 ? [{ what: what(edits[0].text), list: { ...list, words }, edits }] : [];
}

/** A cluster comes first: its dot leaves the word as many syllables as it had. */
function dividing(list: WordList): Rereading[] {
  return [
    ...dotting(
      list,
      (word) => withRisingOnsets(word, list.isOnset!),
      (example) => `a dot before a cluster that opens a syllable, as in ${example}`,
    ),
    ...dotting(
      list,
      (word) => (word.includes('.') ? word : withHiatus(word)),
      () => 'dots between vowels that stand side by side',
    ),
  ];
}

function weighing(list: WordList): Rereading[] {
  const shapesOf = ({ words }: WordList): string => words.map(({ input }) => input).join();
  const all = usualWeights(list).map(([name, rules]) => ({
    what: `“${name}”`,
    list: underWeights(list, rules),
    edits: [settingEdit(list, 'weights', writeWeightRules(rules))],
  }));
  return uniqueBy(all, (each) => shapesOf(each.list)).filter(
    (each) => shapesOf(each.list) !== shapesOf(list),
  );
}

/** Edits that start at one place are one, and new settings have one empty line after them. */
function merged(edits: readonly Edit[]): Edit[] {
  return [...groupBy(edits, ({ span }) => `${span.line} ${span.start}`).values()].map((some) => ({
    span: some.at(-1)!.span,
    text: some
      .map(({ text }, i) => (some[i + 1]?.text.endsWith('\n') ? text.replace(/\n+$/, '\n') : text))
      .join(''),
  }));
}

/** Those under which one ranking fits. Failing any, a list that has the default constraints is tried with the textbook's. */
function rereadingsThatFit(list: WordList, sources: Sources): Rereading[] {
  const fitting = (all: readonly Rereading[], constraints?: string): Rereading[] =>
    all.filter((each) => {
      const { problem } = resolve(each.list, sources, { constraints });
      return share(1 / 4, () => solve(problem.data, problem)).kind === 'ranking';
    });
  const rereadings = [...dividing(list), ...weighing(list)];
  const found = fitting(rereadings);
  if (found.length > 0 || list.settings.constraints || list.settings.ranking) return found;
  const textbook = {
    what: 'the textbook constraints',
    list,
    edits: [settingEdit(list, 'constraints', TEXTBOOK)],
  };
  const both = rereadings.map((each) => ({
    ...each,
    what: `${textbook.what} and ${each.what}`,
    edits: [...textbook.edits, ...each.edits],
  }));
  return fitting([textbook, ...both], TEXTBOOK);
}

export const redefiningWeight: Repair = {
  mends: ['conflict', 'loss'],
  offersFor({ study: { document: list }, sources }) {
    if (list.kind !== 'words' || !hasRhymes(list) || !affords(REREADING * list.words.length)) return [];
    const found = rereadingsThatFit(list, sources);
    if (found.length === 0) return [];
    const light = list.weightRules ? '' : 'Without “weights:”, every syllable is light. ';
    const fixes = found.map(({ what, edits }): Fix => ({ title: `Use ${what}`, edits: merged(edits) }));
    return [{ advice: `${light}One ranking explains all the words if you use ${found[0].what}.`, fixes }];
  },
};

/** Each change to one syllable's weight that lets some ranking explain a word, from the last syllable back. */
export const reweighingSyllable: Repair = {
  mends: ['loss'],
  offersFor({ study: { phonology, document, entries }, findings }) {
    const known = new Map<string, boolean>();
    const isRescued = (syllables: readonly Syllable[]): boolean => {
      const { input, overt, parse = overt! } = heardAs(syllables, document as WordList);
      const canWin = (): boolean => {
        const candidates = phonology!.candidatesOf(input);
        return someParseWins({ tableau: { input: '', candidates }, acceptable: candidates.heardAs(parse) });
      };
      return cached(known, parse, () => onInput(canWin, () => false));
    };
    const words = new Map(entries.map(({ span, word }) => [span, word]));
    const unexplained = findings.filter(({ code }) => code === 'unexplainable').slice(0, MOST_EXPLAINED);
    return unexplained.flatMap((only): Offer[] => {
      const syllables = words.get(only.span)?.syllables ?? [];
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
      if (changes.length === 0) return [];
      // In plain IPA the weight follows from the letters, so there is nothing in the word to change.
      const fixes = syllables.some(({ rhyme }) => rhyme)
        ? []
        : changes.map(({ changed, what }) => replacing(only.span, writeSyllables(changed), `Count ${what}`));
      return [{ only, fixes, advice: `Counting ${changes[0].what} would rescue it.` }];
    });
  },
};
