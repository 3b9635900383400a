import type { Grammar } from '../../engine/grammar/system';
import type { Lattice } from '../../engine/grammar/lattice';
import { cached, groupBy, range, sum } from '../../engine/lists';
import type { Candidates, Datum, Tableau } from '../../engine/ot/model';
import { Refusal } from '../../engine/refusal';
import { ConstraintIndex } from '../../formats/constraint-index';
import { stressGrammarFile } from '../../formats/fsot/built-in';
import { commentingOut, syntax, type Finding } from '../../formats/finding';
import { readChains, readList } from '../../formats/notation/names';
import { tokenAt, type Token } from '../../formats/text';
import type { Word, WordList } from '../../formats/words/read';
import { withApriori } from '../../formats/peers/companions';
import { namedBy, readCompanion } from './companions';
import { grammarOf, indexOf } from './grammars';
import type { Sources } from './sources';
import type { Selection, Entry, Study } from './study';
import { type Phonology, onInput } from './phonology';
import { FsotPhonology } from './fsot-phonology';

const heard = new WeakMap<Lattice, Map<string, Candidates>>();

/** A grammar as a word list uses it. */
export interface Equipment {
  /** Nothing if it cannot be had. */
  readonly phonology?: Phonology;
  readonly index: ConstraintIndex;
  readonly findings: readonly Finding[];
  /** The words that it can read. */
  readonly words: readonly Word[];
  /** The same for all the ways to write one input, and one output. */
  inputOf(word: Word): string;
  heardOf(word: Word): string | undefined;
  /** What is heard of an output, which can say more. */
  soundOf(output: string, word: Word): string;
  hasUnseenRivals?(word: Word): boolean;
  /** The constraints that are faithfulness without being listed. */
  readonly faithfulness?: readonly number[];
}

/**
 * The study of a list under a `.fsot` grammar or the built-in one.
 * @param given stands in for the file's grammar.
 */
export function wordStudy(
  list: WordList,
  sources: Sources,
  selection: Selection = {},
  given?: Grammar,
): Study<WordList> {
  const findings: Finding[] = [];
  const grammar = given ?? grammarOf(list.settings, sources, findings);
  const chosen = grammar ? choose(grammar, list, selection, findings) : new Map<number, string>();
  const phonology =
    grammar && FsotPhonology.of(grammar, [...chosen.keys()], list.secondaryUnmarked ? '2' : undefined);
  const isFootable = (word: Word): boolean => {
    const fault =
      word.parse &&
      onInput(
        () => faultInFeet(word, phonology!),
        () => undefined,
      );
    if (fault) findings.push({ code: 'not-generated', span: word.span, message: fault });
    return !fault;
  };
  return studyOfWords(list, sources, {
    phonology,
    findings,
    words: phonology ? list.words.filter(isFootable) : [],
    index: new ConstraintIndex(
      [...chosen.values()],
      phonology?.grammar.constraints.map(({ name, aliases }) => [name, ...aliases]),
    ),
    inputOf: ({ input, syllables }) => (syllables ? input : phonology!.inputOf(input)),
    heardOf: ({ overt, parse, syllables }) =>
      overt === undefined || syllables ? (parse ?? overt) : phonology!.overtOf(overt),
    soundOf: (output, { parse, overt }) => (parse ? overt! : output),
  });
}

function faultInFeet({ input, parse, text }: Word, phonology: Phonology): string | undefined {
  const candidates = phonology.candidatesOf(input);
  if (!candidates.heardAs(parse!).isEmpty) return undefined;
  return candidates.example().parse.includes('(')
    ? `Gen has no candidate with the feet of ${text}. Type all of a word’s feet, or none. The usual foot has one or two syllables and one stress.`
    : `This grammar has no feet, so write ${text} without them.`;
}

/** Words with one input share a tableau, and words that also sound alike share a datum, so each is solved once. */
export function studyOfWords(list: WordList, sources: Sources, equipment: Equipment): Study<WordList> {
  const { phonology, index } = equipment;
  const findings = [...equipment.findings];
  const tableaux: Tableau[] = [];
  const meanings = new Map<Word, Entry>();
  const firstWords = new Map<Datum, Word>();
  const firstOfInput = new Map<Tableau, Word>();
  for (const [input, words] of groupBy(equipment.words, (word) => equipment.inputOf(word))) {
    const candidates = onInput(
      () => phonology!.candidatesOf(input),
      (message) => words.forEach(({ span }) => findings.push(syntax(span, message))),
    );
    if (!candidates) continue;
    const tableau = { input: `/${input}/`, candidates };
    tableaux.push(tableau);
    firstOfInput.set(tableau, words[0]);
    const keyOf = (word: Word): string =>
      `${equipment.hasUnseenRivals?.(word)} ${equipment.heardOf(word) ?? '/'}`;
    for (const alike of groupBy(words, keyOf).values()) {
      const form = equipment.heardOf(alike[0]);
      const data = form === undefined ? [] : [datumOf(tableau, candidates, form, alike, equipment)];
      for (const datum of data)
        firstWords.set(datum, alike.find(({ frequency }) => frequency !== 0) ?? alike[0]);
      for (const word of alike) meanings.set(word, { text: word.text, span: word.span, word, tableau, data });
    }
  }
  const { restrict, faithfulness } = list.settings;
  const { faithfulness: flagged, apriori } = sources.companions;
  const stated =
    restrict && phonology ? index.restrictions(readChains(restrict.value, findings), findings) : [];
  const listed = phonology && faithfulness && index.list(readList(faithfulness.value, findings), findings);
  const faithful = equipment.faithfulness
    ? [...new Set([...equipment.faithfulness, ...(listed ?? [])])]
    : listed;
  return {
    document: list,
    findings,
    index,
    phonology,
    faithfulness: phonology && (flagged !== undefined ? namedBy('--faithfulness', flagged, index) : faithful),
    entries: list.words.filter((word) => meanings.has(word)).map((word) => meanings.get(word)!),
    problem: {
      constraints: index.names,
      tableaux,
      data: [...firstWords]
        .sort(([, a], [, b]) => a.span.line - b.span.line)
        .map(([datum]) => datum)
        .filter(({ frequency }) => frequency > 0),
      restrictions:
        apriori && phonology
          ? readCompanion(apriori, (lines, faults) => withApriori(stated, lines, index, faults))
          : stated,
    },
    spanOf: (item) => firstWords.get(item as Datum)?.span,
    wordOf: (item) => ('tableau' in item ? firstWords.get(item) : firstOfInput.get(item)),
    nameOf: (datum) => firstWords.get(datum)?.text ?? datum.overt,
  };
}

function datumOf(
  tableau: Tableau,
  lattice: Lattice,
  form: string,
  words: readonly Word[],
  equipment: Equipment,
): Datum {
  const overt = equipment.soundOf(form, words[0]);
  return {
    tableau,
    overt,
    frequency: sum(words.map(({ frequency }) => frequency ?? 1)),
    among: form === overt ? undefined : (some) => some.heardAs(form),
    hasUnseenRivals: equipment.hasUnseenRivals?.(words[0]),
    get acceptable(): Candidates {
      return cached(
        cached(heard, lattice, () => new Map<string, Candidates>()),
        form,
        () => lattice.heardAs(form),
      );
    },
  };
}

const isSetOfFeet = (name: string): boolean =>
  stressGrammarFile().statements.some((each) => each.kind === 'set' && each.name.text === name.toLowerCase());

/** The grammar's constraints that take part, each with the name that the user knows it by. */
function choose(
  grammar: Grammar,
  list: WordList,
  { constraints, also = [] }: Selection,
  findings: Finding[],
): Map<number, string> {
  const index = indexOf(grammar);
  const byName = (names: readonly string[]): [number, string][] =>
    names.flatMap((name): [number, string][] =>
      index.find(name) === undefined ? [] : [[index.find(name)!, name]],
    );
  const read = (value: Token | undefined, faults: Finding[]): [number, string][] => {
    const [defaultSet = range(index.names.length).map((c) => index.names[c])] = grammar.sets.values();
    if (!value?.text) return byName(defaultSet);
    const set = [...grammar.sets].find(([name]) => name.toLowerCase() === value.text.toLowerCase());
    if (set) return byName(set[1]);
    const names = readList(value, faults);
    if (index.find(value.text) === undefined && isSetOfFeet(value.text)) {
      const message = `${value.text} is a set of the built-in grammar with feet, and this file has another grammar.`;
      faults.push(syntax(value.span, message, commentingOut(value.span)));
      return [];
    }
    index.list(names, faults);
    return byName(names.map(({ text }) => text));
  };
  const faults: Finding[] = [];
  const set =
    constraints === undefined
      ? read(list.settings.constraints?.value, findings)
      : read(tokenAt(0, 0, constraints), faults);
  if (faults.length > 0)
    throw new Refusal(
      `--constraints: ${faults[0].message}${grammar.sets.size > 0 ? ` The sets are ${[...grammar.sets.keys()].join(', ')}.` : ''}`,
    );
  return new Map([...set, ...byName(also)]);
}
