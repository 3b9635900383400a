/** What the tableaux of a derivation say: each is one evaluation, or else a word of a list. */
import { stageOf, type Move, type Pass } from '../../../engine/derivations/model';
import { sameViolations, type Datum } from '../../../engine/ot/model';
import { varies } from '../../../engine/ot/variation';
import { readAs, syntax, type Finding, isError } from '../../../formats/finding';
import { bareForm, EMPTY_FORM, withoutGloss } from '../../../formats/notation/forms';
import { attestedForms, type Sheet, type SheetTable } from '../../../formats/sheet/sheet';
import type { Span } from '../../../formats/text';
import type { Word } from '../../../formats/words/read';
import { readWord } from '../../../formats/words/word';
import type { SheetEntry, Study } from '../study';
import { entriesOf } from './entries';
import type { DerivedEntry, Kind } from './model';

function wordOf({ input }: SheetTable, span: Span, output?: string): Word {
  const [form, overt] = [
    bareForm(input.text),
    output === undefined ? output : withoutGloss(output) || EMPTY_FORM,
  ];
  const gloss = input.text.slice(withoutGloss(input.text).length).trim() || undefined;
  return { text: `/${form}/${overt ? ` -> ${overt}` : ''}`, span, input: form, overt, gloss };
}

/** A word with its syllables, if it is one of stress. */
export function inNotation(word: Word, stress: boolean): Word {
  const meaning = stress && readWord(word.text, { stress, ownGrammar: false, secondaryUnmarked: false }, []);
  return meaning && 'input' in meaning ? { ...word, ...meaning } : word;
}

/** The words that a tableau stands for: its input with each marked winner, or else its input alone. */
export function wordsIn(table: SheetTable, isOfStress: boolean): Word[] {
  const data = attestedForms(table).map(({ marked: [{ candidate, span }], frequency }) => ({
    ...wordOf(table, span, candidate.overt),
    frequency,
  }));
  return (data.length > 0 ? data : [wordOf(table, table.input.span)]).map((word) =>
    inNotation(word, isOfStress),
  );
}

/** A tableau of one evaluation. Winners that tie are one datum, and those that vary are several. */
function entriesOfStep(entry: SheetEntry, study: Study<Sheet>): DerivedEntry[] {
  const { table, tableau, data } = entry;
  const pass: Pass = {
    candidatesOf: () => tableau.candidates,
    nextOf: (form) => form,
    shown: ({ parse, overt }) => (study.segments ? overt : parse),
  };
  const start = stageOf(table.level!, bareForm(tableau.input), pass);
  const entryOf = (own: readonly Datum[]): DerivedEntry => {
    const parses = own.flatMap(({ acceptable }) => acceptable.rivals());
    const winners = own.map(
      (datum) => study.parsedRows?.get(study.spanOf(datum)!.line)?.candidate ?? datum.acceptable.example(),
    );
    const isEnd = ({ candidate }: Move): boolean =>
      parses.some(
        ({ overt, violations }) =>
          overt === candidate.overt && sameViolations(violations, candidate.violations),
      );
    const word = wordOf(table, study.spanOf(own[0]) ?? entry.span, own[0].overt);
    const hasUnseenRivals = own.some((datum) => datum.hasUnseenRivals);
    return {
      word,
      table,
      start,
      winners,
      sound: own[0].overt,
      goal: { start, isEnd, hasUnseenRivals },
    };
  };
  if (data.length === 0) return [{ word: wordOf(table, entry.span), table, start }];
  return (varies(entry) ? data.map((datum) => [datum]) : [data]).map(entryOf);
}

const lackingGen = ({ input }: SheetTable, isSerial: boolean): Finding =>
  syntax(
    input.span,
    `Marks that are typed by hand say nothing of the forms on the way. Write above this tableau which ${isSerial ? 'step it shows, as in “Step 1”' : 'level it shows, as in “Stem level”'}.`,
  );

/** The entries of a file's parts, in its order. The findings get what is wrong with them. */
export function entriesOfTableaux(
  parts: readonly Study<Sheet>[],
  kind: Kind | undefined,
  isSerial: boolean,
  findings: Finding[],
): DerivedEntry[] {
  if (!kind && findings.some(isError)) return [];
  const entriesIn = (entry: SheetEntry, study: Study<Sheet>): DerivedEntry[] => {
    const { table } = entry;
    if (table.level !== undefined && study.segments && bareForm(table.input.text).includes('['))
      findings.push(
        readAs(table.input.span, 'This tableau evaluates all of its input, so the brackets are passed over.'),
      );
    if (table.level !== undefined) return entriesOfStep(entry, study);
    if (!kind || table.comparative) return (findings.push(lackingGen(table, isSerial)), []);
    const words = table.damaged ? [] : wordsIn(table, kind.isOfStress === true);
    return entriesOf(words, kind, findings).map((each) => ({ ...each, table }));
  };
  return parts
    .flatMap((study) => study.entries.flatMap((entry) => entriesIn(entry, study)))
    .sort((a, b) => a.word.span.line - b.word.span.line);
}
