import { replacing, syntax, titleFinding, type Finding } from '../finding';
import { LIMITS, overLimit } from '../limits';
import { dotOfThousands, readFrequency } from '../notation/numbers';
import { readSetting, type SettingKey, type Settings } from '../settings';
import {
  inputOf,
  overtOf,
  readSyllables,
  readWeightRules,
  type Syllable,
  type WeightRules,
} from './stress-word';
import { keyOf, plural, slice, tokenAt, type Token } from '../text';
import { layoutOf, pickColumns, splitColumns, type Layout } from './columns';

export const WORD_SETTINGS: readonly SettingKey[] = [
  'hierarchy',
  'grammar',
  'constraints',
  'restrict',
  'faithfulness',
  'weights',
  'secondary',
];

export interface Word extends Token {
  /** In the grammar's symbols. */
  readonly input: string;
  /** What is heard. A line without it asks for the grammar's output. */
  readonly overt?: string;
  readonly frequency?: number;
  readonly syllables?: readonly Syllable[];
}

export interface WordList {
  readonly kind: 'words';
  readonly lines: readonly string[];
  readonly findings: readonly Finding[];
  readonly settings: Settings;
  readonly words: readonly Word[];
  /** Words with no primary stress or several. They do not keep the others from their results. */
  readonly skipped: readonly Finding[];
  readonly weightRules?: WeightRules;
  readonly secondaryUnmarked: boolean;
}

const STRESS_FAULT = 'A word has exactly one primary stress';

type Notation = Pick<WordList, 'weightRules' | 'secondaryUnmarked'> & { readonly ownGrammar: boolean };

/** Reads an `.otdata` file. */
export function readWords(lines: readonly string[]): WordList {
  const findings: Finding[] = [];
  const settings: Settings = {};
  const body = lines
    .map((text, line) => tokenAt(line, 0, text))
    .filter((line) => /[^\s,;"]/.test(line.text) && !/^"?#/.test(line.text))
    .filter((line) => !readSetting(withoutEmptyCells(line), WORD_SETTINGS, settings, findings));
  const notation = readNotation(settings, findings);

  const words: Word[] = [];
  const faults: Finding[] = [];
  const firstSetting = Math.min(...Object.values(settings).map(({ key }) => key.span.line));
  let layout: Layout | undefined;
  for (const line of body) {
    const cells = splitColumns(line, lines[line.span.line]);
    const atTop = words.length + faults.length === 0 && line !== body.at(-1);
    const header = atTop ? layoutOf(cells) : undefined;
    const mayBeTitle = line.span.line < firstSetting || (cells.length > 1 && !/\d/.test(line.text));
    if (header) {
      layout = header;
      if (header.width > 1 && header.frequency < 0)
        findings.push({
          code: 'read-as',
          span: line.span,
          message: 'No column is headed “frequency”, so each word counts once.',
        });
      else if (header.isGuess)
        findings.push({
          code: 'read-as',
          span: cells[header.frequency].span,
          message: `The column “${cells[header.frequency].text}” is read as the frequencies. To choose one, head just that column “frequency”.`,
        });
    } else if (
      atTop &&
      mayBeTitle &&
      !notation.ownGrammar &&
      !/[LHS][12.]|[12][LHS]|[LHS]$|[ˈˌ/]|\p{L}\.\p{L}/u.test(line.text)
    ) {
      findings.push(titleFinding(line.span));
    } else {
      const word = readLine(line, cells, layout, notation);
      if ('input' in word) words.push(word);
      else if (faults.push(word) > LIMITS.errors) {
        findings.unshift(overLimit(line.span.line, LIMITS.errors, 'faults'));
        break;
      }
    }
  }
  if (!notation.ownGrammar) findings.push(...slashedData(words));
  const skipped = faults.filter(({ message }) => message.startsWith(STRESS_FAULT));
  return { kind: 'words', lines, findings: [...findings, ...faults], settings, words, skipped, ...notation };
}

/** Dictionaries print words between slashes, which here ask a question. One with a stress is hardly meant as that. */
function slashedData(words: readonly Word[]): Finding[] {
  const stressed = words.filter(
    ({ overt, syllables }) => overt === undefined && syllables?.some(({ stress }) => stress !== ''),
  );
  if (stressed.length === 0) return [];
  const [{ text, span }] = stressed;
  const others =
    stressed.length > 1 ? ` The same goes for ${plural(stressed.length - 1, 'other word')}.` : '';
  const edits = stressed.map((word) => ({ span: word.span, text: word.text.slice(1, -1) }));
  return [
    {
      code: 'read-as',
      span,
      message: `${text} is no datum: slashes ask for the grammar’s output, so its stress counts for nothing.${others}`,
      fixes: [{ title: 'Remove the slashes from the stressed words', edits }],
    },
  ];
}

/** A setting as it was before a spreadsheet padded its row, or put it in quotes. */
function withoutEmptyCells(line: Token): Token {
  if (!line.text.includes(':')) return line;
  let end = line.text.length;
  while (/[\s,;]/.test(line.text[end - 1])) end--;
  return /^".*"$/.test(line.text.slice(0, end)) ? slice(line, 1, end - 1) : slice(line, 0, end);
}

function readNotation({ weights, secondary, grammar }: Settings, findings: Finding[]): Notation {
  const rules = weights && readWeightRules(weights.value.text);
  if (typeof rules === 'string') findings.push(syntax(weights!.value.span, rules));
  const secondaryUnmarked = secondary?.value.text.toLowerCase() === 'unmarked';
  if (secondary && !secondaryUnmarked && secondary.value.text.toLowerCase() !== 'marked') {
    const { span } = secondary.value;
    findings.push(
      syntax(
        span,
        'Secondary stress is “marked” (the default) or “unmarked”.',
        replacing(span, 'marked'),
        replacing(span, 'unmarked'),
      ),
    );
  }
  return {
    weightRules: typeof rules === 'string' ? new Map() : rules,
    secondaryUnmarked,
    ownGrammar: grammar !== undefined,
  };
}

function readLine(
  line: Token,
  cells: readonly Token[],
  layout: Layout | undefined,
  notation: Notation,
): Word | Finding {
  const picked = pickColumns(cells, layout);
  if (!picked?.word)
    return syntax(
      line.span,
      'A line holds one word, and then its frequency. For other columns, add a header row with “word” and “frequency”.',
    );
  const frequency =
    picked.frequency &&
    ((line.text.includes(';') && dotOfThousands(picked.frequency.text)) ||
      readFrequency(picked.frequency.text));
  if (typeof frequency === 'string') return syntax(picked.frequency!.span, frequency);
  const word = readWord(picked.word.text, notation);
  const { text, span } = picked.word;
  return typeof word === 'string'
    ? syntax(span, word)
    : { text, span, input: word.input, overt: word.overt, syllables: word.syllables, frequency };
}

/** Reads a word, `/input/` or `/input/ -> overt`, or says why it cannot. */
export function readWord(
  written: string,
  { weightRules, secondaryUnmarked, ownGrammar }: Notation,
): Omit<Word, keyof Token> | string {
  const text = keyOf(written);
  const [, input, overt] = /^\/([^/]*)\/(?:\s*(?:->|→)\s*(.*))?$/.exec(text) ?? [];
  if (input === undefined && text.startsWith('/'))
    return 'Write an input as /input/, and a datum as /input/ -> overt.';
  if (overt === '') return 'What is heard is missing after the arrow. The empty form is written ∅.';
  const heard = input === undefined ? text : overt;
  const syllables = readSyllables(heard ?? input, weightRules);
  if (typeof syllables === 'string') {
    const bare = (form: string): string => form.trim().replace(/^∅$/, '');
    return ownGrammar ? { input: bare(input ?? text), overt: heard && bare(heard) } : syllables;
  }
  if (syllables.length > LIMITS.inputLength)
    return `A word has at most ${LIMITS.inputLength.toLocaleString('en')} syllables.`;
  if (heard === undefined) return { input: inputOf(syllables), syllables };

  const primaries = syllables.filter(({ stress }) => stress === '1').length;
  if (primaries > 1) return `${STRESS_FAULT}, and this one has ${primaries}.`;
  if (primaries === 0) {
    return `${STRESS_FAULT}, and this one has none. Mark it ${weightRules ? 'with ˈ' : 'with 1, as in ta1L'}, or write /${heard}/ to ask for the grammar's output.`;
  }
  const underlying = input === undefined ? syllables : readSyllables(input, weightRules);
  const symbols = typeof underlying === 'string' ? input : inputOf(underlying);
  return { input: symbols, overt: overtOf(syllables, !secondaryUnmarked), syllables };
}
