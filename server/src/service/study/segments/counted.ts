/** Tableaux whose marks OT Lab counts. */
import type { Lattice } from '../../../engine/grammar/lattice';
import { passes, type Filter } from '../../../engine/grammar/filter';
import { cached } from '../../../engine/lists';
import type { Candidate } from '../../../engine/ot/model';
import { segmentsAlone, hasStructure, type Form } from '../../../engine/phonology/forms/form';
import { viable } from '../../../engine/search/rivals';
import { isFaithfulness } from '../../../engine/phonology/constraints/definition';
import type { Finding } from '../../../formats/finding';
import { marksOf } from '../../../formats/segments/combinations';
import { attestedForms, type Sheet, type SheetRow, type SheetTable } from '../../../formats/sheet/sheet';
import { cellsAt } from '../../../formats/tableau/pipes';
import type { Identified } from '../joined';
import { miscounts } from '../miscounts';
import { claimOf } from '../ranking-line';
import type { Sources } from '../sources';
import type { ParsedRow, Segments } from '../study';
import { constraintsNamed, putToWork } from './constraints';
import { phonologyReaching } from '../../../engine/phonology/theory';
import type { SegmentPhonology } from '../../../engine/phonology/phonology';
import {
  chooseParses,
  type Attestation,
  type ChosenParses,
  datumFor,
} from '../../../engine/phonology/parses';
import {
  isReduplicated,
  setUp,
  type Transcribed,
  type TypedOutput,
  typedPairs,
  type Pair,
  pairOf,
} from './setup';
import { phonologyIn, setupOfPart, outOfReach } from './steps';
import { barren, unreadable } from './uncounted';
import { differUnseen, unseenIn, type Unseen } from './unseen';
import { unusedIn } from './unused';
import { unlessRefused } from '../../../engine/refusal';

interface Reading extends Required<ParsedRow> {
  /** For a row that is typed: its true marks, with those that no definition gives. */
  readonly typed?: readonly number[];
}

export interface CountedTable {
  /** With all its marks. */
  readonly table: SheetTable;
  readonly input: Form;
  /** By line. */
  readonly readings: ReadonlyMap<number, Reading>;
  readonly attestation?: Attestation;
}

export interface Counted extends Omit<Segments, 'settle'> {
  readonly faults: readonly Finding[];
  /** Where the rows disagree with the constraints. */
  readonly findings: readonly Finding[];
  /** With all its marks. A row that has no reading is left out. */
  readonly sheet: Sheet;
  readonly tables: readonly CountedTable[];
  readonly settlement: ChosenParses;
}

const MOST_FIXED = 10;

const known = new WeakMap<Sources, Counted>();

/** @param typed the main file as it is typed. */
export function counted(typed: Sheet, sources: Sources): Counted {
  return cached(known, sources, () => count(typed, sources));
}

function count(typed: Sheet, sources: Sources): Counted {
  const { partOf } = typed;
  const all = setUp(partOf?.whole ?? typed, sources);
  const isWhole = partOf !== undefined && partOf.level === undefined;
  const named = constraintsNamed(all, typed.constraints);
  const faults = [...all.findings];
  const { theory, usable: constraints } = putToWork(all, named, faults);
  const phonology = phonologyIn(typed, theory);
  const setup = partOf ? setupOfPart(typed, all, theory) : all;
  const byHand = constraints.flatMap(({ meaning }, c) => (meaning ? [] : [c]));
  // What a faulty definition leaves uncounted is no fault of the rows.
  const isBroken = constraints.some(({ meaning, definition }) => meaning && definition.length === 0);
  const findings = isBroken ? [] : unusedIn(all, constraints);

  const strays = typedPairs(isWhole || byHand.length > 0 ? setup.transcribed : []).filter(
    ({ input, output, typed: { row } }) =>
      (isWhole || byHand.some((c) => row!.candidate.violations[c] > 0)) &&
      !phonology.mostFaithful(input, output),
  );
  const wide = strays.length > 0 ? phonologyReaching(strays, theory) : undefined;
  const isStray = new Set(strays.map((pair) => pair.typed));
  const readingOf = (pair: Pair): Reading | undefined => {
    const {
      input,
      output,
      of: { source },
      typed: { text: form, row },
    } = pair;
    const own = isStray.has(pair.typed) ? wide! : phonology;
    const plainest = own.mostFaithful(input, output);
    if (!plainest)
      return void findings.push(
        outOfReach(pair, typed, theory) ?? unreadable(pair, setup, phonology, findings.length < MOST_FIXED),
      );
    const table = source as SheetTable;
    const cells = cellsAt(typed, table, row!.span.line).flatMap(({ column: c, text }) =>
      typeof c === 'number' ? [{ c, text }] : [],
    );
    if (!cells.some(({ text }) => /[^\sWLe!]/i.test(text)))
      return { candidate: plainest, phonology: own, isTyped: false };
    const { violations: marks } = row!.candidate;
    const candidate = own.nearest(
      input,
      output,
      cells.filter(({ c }) => !byHand.includes(c)).map(({ c }) => [c, marks[c]]),
    );
    const given = candidate.violations.map((count, c) => (byHand.includes(c) ? marks[c] : count));
    const violations = constraints.map(({ combination }, c) =>
      combination ? marksOf(combination, given, input) : given[c],
    );
    const wrong = miscounts(
      row!,
      { violations, parse: candidate === plainest ? form : candidate.parse },
      table,
      typed,
    );
    findings.push(...wrong);
    return { candidate, phonology: own, isTyped: true, typed: violations };
  };
  const drafts = (isBroken ? [] : setup.transcribed).map((transcribed) => {
    if (!isWhole) findings.push(...barren(transcribed, phonology));
    const readings = new Map<number, Reading>();
    for (const output of transcribed.outputs) {
      const reading = readingOf(pairOf(transcribed, output));
      if (reading) readings.set(output.span.line, reading);
    }
    return { transcribed, readings, attestation: attestationOf(transcribed, readings, phonology) };
  });

  const space = { constraints: phonology.names, restrictions: typed.restrictions };
  const attestations =
    isWhole || byHand.length > 0 ? [] : drafts.flatMap(({ attestation }) => attestation ?? []);
  const settlement = settledIfPossible(
    () => chooseParses(attestations, phonology, space, claimOf(typed)),
    attestations,
  );
  const tables = drafts.map(({ transcribed, readings, attestation }): CountedTable => {
    const table = transcribed.source as SheetTable;
    const chosen = attestation && settlement.readings.get(attestation);
    attestedForms(table).forEach(
      ({ marked: [{ span }] }, i) =>
        chosen && readings.set(span.line, { ...readings.get(span.line)!, candidate: chosen[i] }),
    );
    return {
      table: withMarks(transcribed, readings, byHand, attestation, phonology),
      input: transcribed.input,
      readings,
      attestation,
    };
  });

  const bySource = new Map(drafts.map(({ transcribed }, t) => [transcribed.source, tables[t].table]));
  const isLeftAsTyped = ({ comparative, input }: SheetTable): boolean => comparative || isReduplicated(input);
  const faithfulness = constraints.flatMap(({ definition }, c) =>
    isFaithfulness(definition) || typed.faithfulness?.includes(c) ? [c] : [],
  );
  const sheet = {
    ...typed,
    faithfulness,
    tables: typed.tables.map(
      (table) =>
        bySource.get(table) ?? (isLeftAsTyped(table) ? table : { ...table, rows: [], damaged: true }),
    ),
  };
  return { sheet, setup, theory, constraints, phonology, byHand, tables, settlement, faults, findings };
}

/** A search that is refused must not keep the marks from being counted. */
function settledIfPossible(work: () => ChosenParses, all: readonly Attestation[]): ChosenParses {
  return unlessRefused(work, () => ({
    readings: new Map(all.map((each) => [each, each.readings])),
    picked: new Set(),
    varying: new Set(),
  }));
}

function attestationOf(
  { source, input, outputs }: Transcribed,
  readings: ReadonlyMap<number, Reading>,
  phonology: SegmentPhonology,
): Attestation | undefined {
  const table = source as SheetTable;
  const rows = attestedForms(table).map(({ marked: [row] }) => row);
  const own = rows.map(({ span }) => readings.get(span.line));
  if (rows.length === 0 || !own.every((reading): reading is Reading => reading?.phonology === phonology))
    return undefined;
  return {
    input,
    forms: rows.map((row) => {
      const { form } = outputs.find((each) => each.row === row)!;
      return table.columns.includes('overt') ? segmentsAlone(form) : form;
    }),
    readings: own.map(({ candidate }) => candidate),
    isFixed: own.some(({ isTyped }) => isTyped),
  };
}

function withMarks(
  { source, outputs }: Transcribed,
  readings: ReadonlyMap<number, Reading>,
  byHand: readonly number[],
  attestation: Attestation | undefined,
  phonology: SegmentPhonology,
): SheetTable {
  const table = source as SheetTable;
  const outputOf = ({ span }: SheetRow): TypedOutput => outputs.find((each) => each.span.line === span.line)!;
  const winners = attestedForms(table).map(({ marked: [row] }) => row);
  const filters = (byHand.length > 0 ? [] : (attestation?.forms ?? [])).map((form) =>
    phonology.candidatesOf(attestation!.input).parsesOf(form),
  );
  let hasReadings: true | undefined;
  const filled = <Row extends SheetRow>(row: Row): Row[] => {
    const reading = readings.get(row.span.line);
    if (!reading) return [];
    const violations = reading.candidate.violations.map((marks, c) =>
      byHand.includes(c) ? (reading.typed?.[c] ?? row.candidate.violations[c]) : marks,
    );
    // Another reading of a winner's own sound is never its rival.
    const isTwin = (filter: Filter, w: number): boolean =>
      passes(filter, reading.candidate.symbols) &&
      !differUnseen(outputOf(winners[w]), outputOf(row), phonology.seesSyllables);
    const twin = row.winner ? undefined : winners[filters.findIndex(isTwin)];
    if (twin) hasReadings = true;
    const candidate: Candidate = {
      parse: row.candidate.parse,
      overt: (twin ?? row).candidate.overt,
      violations,
    };
    return [{ ...row, candidate, isCounted: !reading.isTyped }];
  };
  const rows = table.rows.flatMap(filled);
  const written = table.written.map((row) => filled(row)[0] ?? row);
  return { ...table, rows, written, hasReadings, damaged: table.damaged || rows.length < table.rows.length };
}

/** A column that is counted by hand may see anything, and the rows are then compared as they are typed. */
export function unseenInRows({ setup, byHand }: Counted, { seesSyllables }: SegmentPhonology): Unseen {
  return byHand.length > 0 ? { tied: new Set(), findings: [] } : unseenIn(setup, seesSyllables);
}

/**
 * The tableaux beside all of Gen.
 * @param isSettled whether each winner is just its one reading, and its others are no candidates.
 */
export function identifiedIn(own: Counted, phonology: SegmentPhonology, isSettled: boolean): Identified[] {
  const { tables, settlement } = own;
  const tiedLines = new Set([...unseenInRows(own, phonology).tied].map(({ span }) => span.line));
  return tables.map(({ table, input, readings, attestation }) => {
    const forms = attestation?.forms ?? [];
    const chosen = (attestation && settlement.readings.get(attestation)) ?? [];
    const lattice =
      isSettled && attestation ? phonology.rivalling(input, forms, chosen) : phonology.candidatesOf(input);
    const winners = attestation ? attestedForms(table) : [];
    const others = new Set(
      winners.flatMap(({ parses, marked }) => (isSettled ? parses.filter((row) => row !== marked[0]) : [])),
    );
    const attested = winners.map(({ marked: [row] }, i) => ({
      row,
      hasUnseenRivals: tiedLines.has(row.span.line),
      among: hasStructure(forms[i]) ? datumFor(forms[i]).among : undefined,
      get parses(): readonly Candidate[] {
        return isSettled
          ? [chosen[i]]
          : cached(viables, phonology.parsesOf(input, forms[i]), () =>
              viable(phonology.parsesOf(input, forms[i]), lattice),
            );
      },
    }));
    const rows = table.rows.filter((row) => !others.has(row));
    return {
      table,
      input,
      lattice,
      attested,
      meanings: new Map(rows.map((row) => [row, [readings.get(row.span.line)!.candidate]])),
    };
  });
}

const viables = new WeakMap<Lattice, readonly Candidate[]>();
