import { Table } from '../../../engine/eval/table';
import { cached, groupBy, uniqueBy } from '../../../engine/lists';
import type { Datum, Tableau } from '../../../engine/ot/model';
import { outputKey, hasStructure, type Form, overtOf } from '../../../engine/phonology/forms/form';
import { phonologyOf, following } from '../../../engine/phonology/theory';
import { Refusal } from '../../../engine/refusal';
import { isFaithfulness } from '../../../engine/phonology/constraints/definition';
import { ConstraintIndex } from '../../../formats/constraint-index';
import { type Finding } from '../../../formats/finding';
import type { HierarchyFile } from '../../../formats/hierarchy';
import { readList } from '../../../formats/notation/names';
import { namingOf } from '../../../formats/segments/usual-names';
import { isTemplate } from '../../../formats/segments/vocabulary';
import { tokenAt, type Token } from '../../../formats/text';
import { levelsIn, isDerivational } from '../../../formats/words/derivation';
import type { Word, WordList } from '../../../formats/words/read';
import { studyOfWords, type ReadWord } from '../of-words';
import { readRankingLine } from '../ranking-line';
import { documentOf, type Sources } from '../sources';
import type { Selection, Study, Segments } from '../study';
import { constraintsNamed, putToWork } from './constraints';
import { chooseParses, type Attestation } from '../../../engine/phonology/parses';
import { setUp, type Setup, type Transcribed, pairOf } from './setup';
import { barren, unreadable } from './uncounted';
import { undefinedName } from './undefined-name';
import { unseenIn } from './unseen';
import { unusedIn } from './unused';

/** A word list with `segments:`. */
export interface SegmentList extends Segments {
  readonly study: Study<WordList>;
}

const MOST_FIXED = 50;

const known = new WeakMap<Sources, Map<string, SegmentList>>();

export function segmentList(
  list: WordList,
  sources: Sources,
  { constraints, only, also = [] }: Selection = {},
): SegmentList {
  return cached(
    cached(known, sources, () => new Map<string, SegmentList>()),
    JSON.stringify([constraints, only, also]),
    () => newList(list, sources, { constraints, only, also }),
  );
}

/** Those that `constraints:` lists, or else that the ranking names, or else that the file defines. */
function chosen(
  { document, declared }: Setup,
  { linked }: Sources,
  ranked: readonly Token[],
  findings: Finding[],
): Token[] {
  const { constraints, ranking, hierarchy, use } = document.settings;
  const ofLevels = levelsIn(document.settings).flatMap(({ strata = [] }) => strata.flat());
  if (constraints) return [...readList(constraints.value, findings), ...ofLevels];
  const defined = declared.definitions
    .filter((each) => !isTemplate(each))
    .map((each) => (declared.isBorrowed(each) ? { text: each.name.text, span: use!.value.span } : each.name));
  if (ofLevels.length > 0)
    return [...ofLevels, ...(levelsIn(document.settings).every(({ strata }) => strata) ? [] : defined)];
  if (ranking) return [...ranked];
  if (linked.hierarchy && 'text' in linked.hierarchy)
    return (documentOf(linked.hierarchy) as HierarchyFile).strata
      .flat()
      .map(({ text }) => ({ text, span: hierarchy!.value.span }));
  return defined;
}

function newList(
  list: WordList,
  sources: Sources,
  { constraints: option, only, also = [] }: Selection,
): SegmentList {
  const setup = setUp(list, sources);
  const findings: Finding[] = [];
  const { segments: line, use } = list.settings;
  const ranking = readRankingLine(list, findings);
  const keyOf = namingOf(list.settings)!;
  const elsewhere = (text: string): Token => ({ text, span: (line ?? use)!.key.span });
  const own =
    option === undefined
      ? chosen(setup, sources, ranking.names, findings)
      : readList(tokenAt(0, 0, option), findings).map(({ text }) => elsewhere(text));
  const added = also.map(elsewhere);
  const all = constraintsNamed(
    setup,
    uniqueBy([...own, ...added], ({ text }) => keyOf(text)),
  );
  // A hierarchy file reports its own unknown names.
  for (const { token } of all.filter(({ meaning, token: name }) => !meaning && own.includes(name))) {
    const fault = undefinedName(token, setup);
    if (option !== undefined) throw new Refusal(`--constraints: ${fault.message}`);
    findings.push(fault);
  }
  const isBroken = all.some(
    ({ meaning, definition, token }) => definition.length === 0 && (meaning ?? own.includes(token)),
  );
  findings.push(...setup.findings);
  const { theory, usable: constraints } = putToWork(
    setup,
    all.filter(({ meaning }) => meaning),
    findings,
  );
  const full = phonologyOf(theory);
  const index = new ConstraintIndex(full.names, undefined, undefined, keyOf);
  const taking = new Set(only?.map((name) => index.find(name)));
  const phonology = only ? phonologyOf(following(theory, (c) => taking.has(c))) : full;

  const isUsable = !isBroken && constraints.every(({ definition }) => definition.length > 0);
  // Levels that all have their rankings use no other constraint.
  const levels = levelsIn(list.settings);
  const ofLevels = new Set(levels.flatMap(({ strata = [] }) => strata.flat()).map(({ text }) => keyOf(text)));
  const isRanked = levels.length > 0 && levels.every(({ strata }) => strata);
  if (!isBroken)
    findings.push(
      ...unusedIn(
        setup,
        isRanked ? constraints.filter(({ name }) => ofLevels.has(keyOf(name))) : constraints,
        option !== undefined,
      ),
    );
  const unseen =
    isUsable && !isDerivational(list.settings) ? unseenIn(setup, phonology.seesSyllables) : undefined;
  findings.push(...(unseen?.findings ?? []));
  const isReadable = (each: Transcribed): boolean => {
    const { source, input, outputs } = each;
    const [output] = outputs;
    // In a derivation, only a step that is given has to be a candidate.
    if (isDerivational(list.settings) && !(source as Word).steps) return true;
    findings.push(...barren(each, full));
    if (!output) return (source as Word).overt === undefined;
    if (!full.parsesOf(input, output.form).isEmpty) return true;
    findings.push(unreadable(pairOf(each, output), setup, full, findings.length < MOST_FIXED));
    return false;
  };
  const words = (isUsable ? setup.transcribed.filter(isReadable) : []).map(
    ({ source, text, input, outputs: [output] }): ReadWord<Form> => ({
      word: source as Word,
      input,
      name: text,
      heard: output && {
        form: output.form,
        key: outputKey(output.form),
        overt: overtOf(output.form),
        hasStructure: hasStructure(output.form),
        hasUnseenRivals: unseen?.tied.has(output) === true,
      },
    }),
  );
  const claim = isUsable ? ranking.over(index, option !== undefined) : undefined;

  const whole = studyOfWords(list, sources, {
    phonology: isUsable ? phonology : undefined,
    index,
    findings,
    words: isDerivational(list.settings) ? [] : words,
    faithfulness: constraints.flatMap(({ definition }, c) => (isFaithfulness(definition) ? [c] : [])),
  });
  const byWord = new Map(words.map((each) => [each.word, each]));
  const wordOf = (datum: Datum): ReadWord<Form> => byWord.get(whole.wordOf!(datum)!)!;
  let outcome: ReturnType<SegmentList['settle']> | undefined;
  const settling = (): ReturnType<SegmentList['settle']> => {
    const attested = new Map(
      [...groupBy(whole.problem.data, ({ tableau }) => tableau).values()].map(
        (data): [Attestation, Datum[]] => {
          const { input } = wordOf(data[0]);
          const outputs = data.map((datum) => wordOf(datum).heard!.form);
          return [
            { input, forms: outputs, readings: outputs.map((form) => phonology.mostFaithful(input, form)!) },
            data,
          ];
        },
      ),
    );
    return { attested, settlement: chooseParses([...attested.keys()], phonology, whole.problem, claim) };
  };
  let plain: Study | undefined;
  const segments = {
    setup,
    theory,
    constraints,
    phonology,
    byHand: [],
    settle: () => (outcome ??= settling()),
  };
  const result: SegmentList = {
    ...segments,
    study: {
      ...whole,
      segments,
      claim,
      mostFaithful: (datum) => phonology.mostFaithful(wordOf(datum).input, wordOf(datum).heard!.form),
      nameOf: (datum) => whole.nameOf(datum).replace(/\s+/g, ' '),
      parsed: only ? undefined : () => (plain ??= plainestStudy(result)),
    },
  };
  return result;
}

/** Where it is open whether any readings fit, none is singled out. */
function plainestStudy(list: SegmentList): Study {
  const { study, phonology } = list;
  const { settlement, attested } = list.settle();
  if (settlement.fits === undefined) return { ...study, parsed: undefined };
  const tableaux = new Map<Tableau, Tableau>();
  const data = new Map<Datum, Datum>();
  for (const [attestation, own] of attested) {
    const readings = settlement.readings.get(attestation)!;
    const tableau = {
      input: own[0].tableau.input,
      candidates: phonology.rivalling(attestation.input, attestation.forms, readings),
    };
    tableaux.set(own[0].tableau, tableau);
    own.forEach((datum, i) => {
      const { overt, frequency, among, hasUnseenRivals } = datum;
      data.set(datum, {
        tableau,
        overt,
        frequency,
        among,
        hasUnseenRivals,
        acceptable: new Table([readings[i]]),
      });
    });
  }
  const originals = new Map([...data].map(([original, datum]) => [datum, original]));
  const narrowed = (tableau: Tableau): Tableau => tableaux.get(tableau) ?? tableau;
  return {
    ...study,
    parsed: undefined,
    entries: study.entries.map((entry) => ({
      ...entry,
      tableau: narrowed(entry.tableau),
      data: entry.data.map((datum) => data.get(datum) ?? datum),
    })),
    problem: {
      ...study.problem,
      tableaux: study.problem.tableaux.map(narrowed),
      data: study.problem.data.map((datum) => data.get(datum)!),
    },
    spanOf: (item) => study.spanOf(originals.get(item as Datum) ?? item),
    nameOf: (datum) => study.nameOf(originals.get(datum) ?? datum),
  };
}
