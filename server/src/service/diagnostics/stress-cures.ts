/** The changes under which one ranking would explain a list of printed words. */
import { Effort } from '../../engine/effort';
import { groupBy, uniqueBy } from '../../engine/lists';
import { solve } from '../../engine/search/solve';
import { settingEdit } from '../../formats/edits/settings';
import { isConflict, type Finding, type Fix } from '../../formats/finding';
import type { Edit } from '../../formats/text';
import { withHiatus, withRisingOnsets } from '../../formats/words/division';
import { readWords, type WordList } from '../../formats/words/read';
import { printedLetters } from '../../formats/words/word';
import { applied } from '../../formats/edits/grid';
import { writeWeightRules } from '../../formats/words/stress-word';
import { CHECK_EFFORT } from '../study/limits';
import { wordStudy } from '../study/of-words';
import type { Sources } from '../study/sources';
import { hasRhymes, underWeights, usualWeights } from '../study/weighing';

/** A longer list has exceptions that no setting cures, and trying each would hold up its findings. */
const MOST_WORDS = 500;

const TEXTBOOK = 'textbook';

/** A way to read the list otherwise. */
interface Change {
  readonly what: string;
  readonly list: WordList;
  readonly edits: readonly Edit[];
}

/** The list with dots put into its printed words, if that changes any. */
function dotting(
  list: WordList,
  withDots: (word: string) => string,
  what: (example: string) => string,
): Change[] {
  const edits = list.words.flatMap((word) => {
    const { text, span } = word;
    return printedLetters(word) && withDots(text) !== text ? { span, text: withDots(text) } : [];
  });
  if (edits.length === 0) return [];
  return [{ what: what(edits[0].text), list: readWords(applied(list.lines, edits), true), edits }];
}

/** A cluster comes first: its dot leaves the word as many syllables as it had. */
function parting(list: WordList): Change[] {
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

function weighing(list: WordList): Change[] {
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

function curesFor(list: WordList, sources: Sources): Fix[] {
  const effort = new Effort(CHECK_EFFORT);
  const working = (changes: readonly Change[], constraints?: string): Fix[] =>
    changes
      .filter((change) => {
        const { problem } = wordStudy(change.list, sources, { constraints });
        return solve(problem.data, problem, effort.share(1 / 4)).kind === 'ranking';
      })
      .map(({ what, edits }) => ({ title: `Use ${what}`, edits: joined(edits) }));
  const changes = [...parting(list), ...weighing(list)];
  const cures = working(changes);
  if (cures.length > 0 || list.settings.constraints || list.settings.grammar) return cures;
  const textbook = {
    what: 'the textbook constraints',
    list,
    edits: [settingEdit(list, 'constraints', TEXTBOOK)],
  };
  const both = changes.map((each) => ({
    ...each,
    what: `${textbook.what} and ${each.what}`,
    edits: [...textbook.edits, ...each.edits],
  }));
  return working([textbook, ...both], TEXTBOOK);
}

/** Edits that start at one place are one, and new settings have one empty line after them. */
function joined(edits: readonly Edit[]): Edit[] {
  return [...groupBy(edits, ({ span }) => `${span.line} ${span.start}`).values()].map((some) => ({
    span: some.at(-1)!.span,
    text: some
      .map(({ text }, i) => (some[i + 1]?.text.endsWith('\n') ? text.replace(/\n+$/, '\n') : text))
      .join(''),
  }));
}

/** Adds those changes to the errors, as their first fixes. */
export function withCures(
  findings: readonly Finding[],
  list: WordList,
  sources: Sources,
): readonly Finding[] {
  const isTried = findings.some(isConflict) && hasRhymes(list) && list.words.length <= MOST_WORDS;
  const cures = isTried ? curesFor(list, sources) : [];
  if (cures.length === 0) return findings;
  const light = list.weightRules ? '' : ' Without “weights:”, every syllable is light.';
  const advice = `${light} One ranking explains all the words if you ${cures[0].title.replace('Use', 'use')}.`;
  return findings.map((finding) =>
    isConflict(finding)
      ? { ...finding, message: finding.message + advice, fixes: [...cures, ...(finding.fixes ?? [])] }
      : finding,
  );
}
