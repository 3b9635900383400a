/** A word list with `derivation: serial` or levels, as the engine's goals. */
import { noCandidate } from '../../../engine/derivations/derive';
import type { Goal, Move, Stage } from '../../../engine/derivations/model';
import type { Space } from '../../../engine/derivations/search';
import { phonologyAt } from '../../../engine/derivations/segments';
import { cached, groupBy } from '../../../engine/lists';
import { fromStrata, type Hierarchy } from '../../../engine/ot/hierarchy';
import { Refusal } from '../../../engine/refusal';
import type { ConstraintIndex } from '../../../formats/constraint-index';
import { isError, syntax, type Finding } from '../../../formats/finding';
import { stressGrammarFile } from '../../../formats/fsot/built-in';
import { serialGrammarOf } from '../../../formats/fsot/compile';
import { hasSegments } from '../../../formats/segments/settings';
import type { Span } from '../../../formats/text';
import { isSerial, levelsIn } from '../../../formats/words/derivation';
import type { Word, WordList } from '../../../formats/words/read';
import { mainDocument } from '../companions';
import { isOfStress } from '../grammars';
import { wordStudy } from '../of-words';
import { BadInput, onInput } from '../../../engine/grammar/phonology';
import { hierarchyIn, hierarchySource, namesIn } from '../ranking';
import { segmentList } from '../segments/of-words';
import { unseenIn } from '../segments/unseen';
import { refuseErrors, type Sources } from '../sources';
import type { Selection, Study } from '../study';
import { ofGrammar, ofSegments, ofStress } from './kinds';
import { lackIn, type Lack } from './lack';

export interface DerivedEntry {
  readonly word: Word;
  readonly start: Stage;
  /** Nothing for an input alone. */
  readonly goal?: Goal;
  /** What is heard, less any dots and accents. Nothing for stress. */
  readonly sound?: string;
}

export interface NamedLevel {
  readonly name: string;
  readonly span?: Span;
  readonly hierarchy?: Hierarchy;
}

export interface DerivedStudy {
  readonly document: WordList;
  readonly findings: readonly Finding[];
  readonly index: ConstraintIndex;
  readonly isSerial: boolean;
  /** A serial grammar has one, with no name. */
  readonly levels: readonly NamedLevel[];
  readonly entries: readonly DerivedEntry[];
  /** The rankings to search: those of a serial grammar, or of the levels that have none. */
  readonly space: Space;
  /** For segments: what Gen lacks to make a word's output, if that shows. */
  readonly lackOf?: (word: Word) => Lack | undefined;
  /** The same constraints in one evaluation, where Gen has such a counterpart. */
  readonly parallel?: (word: Word) => Stage;
}

function bracketFault({ input, span }: Word): Finding[] {
  let depth = 0;
  const isBalanced =
    [...input].every((each) => (depth += Number(each === '[') - Number(each === ']')) >= 0) && depth === 0;
  return isBalanced ? [] : [syntax(span, 'Each [ of an input needs its ].')];
}

function unsupported({ settings: { grammar } }: WordList, { phonology }: Study): Finding[] {
  return grammar && phonology && isOfStress(phonology.grammar)
    ? [
        syntax(
          grammar.value.span,
          'Stress is derived by the built-in grammar with feet, so leave this line out.',
        ),
      ]
    : [];
}

interface Choice extends Pick<Selection, 'constraints'> {
  /** A path. With `isRanked`, it or the file's own is the serial grammar's. */
  readonly hierarchy?: string;
  readonly isRanked?: boolean;
}

function newStudy(
  document: WordList,
  sources: Sources,
  { constraints, hierarchy: path, isRanked }: Choice,
): DerivedStudy {
  const { settings } = document;
  const source = isRanked && isSerial(settings) ? hierarchySource(sources, path) : undefined;
  const selection = { constraints, also: source ? namesIn([source]) : [] };
  const list = hasSegments(settings) ? segmentList(document, sources, selection) : undefined;
  const grammar = settings.grammar ? undefined : serialGrammarOf(stressGrammarFile());
  const base = list?.study ?? wordStudy({ ...document, words: [] }, sources, selection, grammar);
  const { index, problem } = base;
  const findings = [...base.findings];
  const levels = isSerial(settings)
    ? [
        {
          name: '',
          span: settings.ranking?.value.span,
          hierarchy: source ? hierarchyIn(base, source) : base.claim,
        },
      ]
    : levelsIn(settings).map(({ name, strata }) => ({
        name: name.text,
        span: name.span,
        // An unknown name has been reported with the file's constraints.
        hierarchy:
          strata &&
          fromStrata(index.strata(strata, base.phonology ? findings : []), index.names.length, 'any-order'),
      }));
  const space = {
    ...problem,
    fixed: levels.map(({ hierarchy }) => (isSerial(settings) ? undefined : hierarchy)),
  };
  const study = { document, findings, index, isSerial: isSerial(settings), levels, space, entries: [] };
  const faults = unsupported(document, base);
  findings.push(...faults);
  if (!base.phonology || faults.length > 0 || (!list && !study.isSerial)) return study;

  const theory = list && {
    ...list.theory,
    levels: levels.map(({ hierarchy }) => ({
      constraints: hierarchy?.strata.flat().toSorted((a, b) => a - b),
    })),
  };
  const unseen = theory && unseenIn(list.setup, phonologyAt(levels.length - 1, theory).seesSyllables);
  const tiedLines = new Set([...(unseen?.tied ?? [])].map(({ span }) => span.line));
  findings.push(...(unseen?.findings ?? []));
  const kind = theory ? ofSegments(theory) : grammar ? ofStress(base) : ofGrammar(base);
  if (list) findings.push(...document.words.flatMap(bracketFault));
  const faulty = new Set(findings.filter(isError).map(({ span }) => span.line));
  const entryOf = (word: Word): DerivedEntry => {
    const start = kind.startOf(word);
    if (start.candidates.isEmpty) throw new BadInput(noCandidate(start));
    if (word.overt === undefined) return { word, start };
    const sound = kind.soundOf?.(word.overt);
    // The last form may be typed twice, for the step at which it wins unchanged.
    const given = word.steps?.filter(
      (typed, i, all) => i < all.length - 1 || sound === undefined || kind.soundOf!(typed) !== sound,
    );
    const steps = given && [
      ...given.map((typed) => (move: Move) => kind.isStep(typed, move)),
      ({ form }: Move) => sound === undefined || form === sound,
    ];
    const repeated = word.steps?.slice(given!.length) ?? [];
    const isEnd = (move: Move): boolean =>
      kind.isEnd(word, move) && repeated.every((typed) => kind.isStep(typed, move));
    return {
      word,
      start,
      sound,
      goal: { start, steps, isEnd, hasUnseenRivals: tiedLines.has(word.span.line) },
    };
  };
  const entries = document.words
    .filter(({ span }) => !faulty.has(span.line))
    .flatMap((word) =>
      onInput(
        () => entryOf(word),
        (message) => (findings.push(syntax(word.span, message)), []),
      ),
    );
  return { ...study, entries, parallel: kind.parallel, lackOf: list && ((word) => lackIn(word, list)) };
}

const known = new WeakMap<Sources, Map<string, DerivedStudy>>();

/** With whatever faults it has. */
export function derivedStudy(
  sources: Sources,
  { constraints, hierarchy, isRanked }: Choice = {},
): DerivedStudy {
  return cached(
    cached(known, sources, () => new Map<string, DerivedStudy>()),
    // With no hierarchy file, the ranked study is the same one.
    JSON.stringify([constraints, hierarchy, Boolean(isRanked && (hierarchy ?? sources.linked.hierarchy))]),
    () => newStudy(mainDocument(sources) as WordList, sources, { constraints, hierarchy, isRanked }),
  );
}

/** The study of a file that has no error, and a refusal that names the line otherwise. */
export function checkedStudy(sources: Sources, choice: Choice = {}): DerivedStudy {
  const study = derivedStudy(sources, choice);
  const { findings, skipped } = study.document;
  refuseErrors(sources.main, [...findings.filter((each) => !skipped.includes(each)), ...study.findings]);
  if (study.entries.length === 0) throw new Refusal(`${sources.main.name}:1: This file has no words yet.`);
  return study;
}

/** The data of each input that has several outputs. Stress words of one shape are different words. */
export function variantsIn({ entries }: DerivedStudy): DerivedEntry[][] {
  const data = entries.filter(({ word, goal }) => goal && word.frequency !== 0 && !word.syllables);
  return [...groupBy(data, ({ start }) => start).values()].filter(
    (own) => new Set(own.map(({ sound }) => sound)).size > 1,
  );
}

/** The data that do not vary. */
export function goalsOf(study: DerivedStudy): Map<Goal, Word> {
  const varying = new Set(variantsIn(study).flat());
  return new Map(
    study.entries.flatMap((entry) =>
      entry.goal && entry.word.frequency !== 0 && !varying.has(entry)
        ? [[entry.goal, entry.word] as const]
        : [],
    ),
  );
}

/** Nothing unless every level has one. */
export function hierarchiesOf({ levels }: DerivedStudy): Hierarchy[] | undefined {
  const all = levels.map(({ hierarchy }) => hierarchy);
  return all.every((each) => each !== undefined) ? all : undefined;
}
