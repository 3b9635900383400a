import { profileKey } from '../../../engine/ot/model';
import { Refusal } from '../../../engine/refusal';
import { changedLines } from '../../../formats/edits/apply';
import {
  applied,
  format,
  mapRows,
  tableGrids,
  withCountedMarks,
  writeGrid,
} from '../../../formats/edits/grid';
import { writeMarks } from '../../../formats/notation/marks';
import { hasSegments } from '../../../formats/segments/settings';
import type { Column, Sheet } from '../../../formats/sheet/sheet';
import { writeCandidateCell } from '../../../formats/tableau/pipes';
import { hasMarks } from '../../../formats/tableau/ragged';
import { listed, type Edit } from '../../../formats/text';
import type { PlainRow } from '../../../formats/writers/plain-sheet';
import { writeTableau } from '../../../formats/writers/tableau';
import { faultsIn } from '../../diagnostics/diagnose';
import { mainDocument } from '../../study/companions';
import { recounted } from '../../study/fsot-rows';
import { rankedStudy } from '../../study/load';
import { provingSheet } from '../../study/proving';
import { startingToCount } from '../../study/segments/start';
import { refuseErrors, stemOf, type Sources } from '../../study/sources';
import type { EditContext, EditResult } from '../table-edit';

const withTrueMarks = (sheet: Sheet, sources: Sources): Sheet =>
  hasSegments(sheet.settings) ? sheet : recounted(sheet, sources);

/** Format Document, which writes in the marks that were counted. */
export function formatCounted(sources: Sources): Edit[] {
  const document = mainDocument(sources);
  if (document.kind !== 'tableaux' || !document.settings.grammar) return format(document);
  // Under a grammar, a row that stops after its candidate is read only once it has all its cells.
  const padded = [...document.lines];
  for (const { table, grid } of tableGrids(document))
    grid.rows.forEach((cells, r) => {
      const line = grid.lines[r];
      if (cells !== 'rule' && !hasMarks(padded[line]))
        padded[line] = `| ${table.columns.map((_, i) => cells[i] ?? '').join(' | ')} |`;
    });
  const whole = { ...sources, main: { ...sources.main, text: padded.join('\n') } };
  return changedLines(
    document.lines,
    applied(padded, format(withTrueMarks(mainDocument(whole) as Sheet, whole))),
  );
}

/** In a file that is counted already, it writes the marks in. */
export function countMarks({ sheet, sources }: EditContext): EditResult {
  const start = startingToCount(sheet, sources);
  if (start) return { edits: [start] };
  const edits = formatCounted(sources);
  if (edits.length > 0) return { edits };
  const faults = faultsIn(sources);
  refuseErrors(
    sources.main,
    faults.filter(({ code }) => code !== 'miscounted'),
  );
  if (faults.some(({ code }) => code === 'miscounted'))
    throw new Refusal(
      'Only empty rows are filled in. To correct the marks that you typed, press Ctrl+. on a red cell.',
    );
  return { edits: [] };
}

/** A new file with the tableau of the word at the cursor. Elsewhere in the list, it has all of them. */
export function tableauOfWord({ sources, position }: Omit<EditContext, 'sheet'>): EditResult {
  const study = rankedStudy(sources, {});
  const entry = study.entries.find(({ span }) => span.line === position.line);
  const sheet = provingSheet(study, sources, entry?.span.line);
  const word = entry ? `-${entry.tableau.input.replace(/[^\p{L}\p{M}]/gu, '')}` : '';
  return { files: [{ name: `${stemOf(sources.main.name)}${word}.tableau`, text: writeTableau(sheet) }] };
}

/** Gives the tableau at the cursor the rivals that it lacks, and its winner if it has no row yet. */
export function addRivals({ sheet: typed, sources, position }: EditContext): EditResult {
  const sheet = withTrueMarks(typed, sources);
  const hasGrammar = sheet.settings.grammar !== undefined;
  const own = tableGrids(sheet).findLast(({ grid }) => grid.lines[0] <= position.line);
  if (!own || own.table.comparative) throw new Refusal('Put the cursor in a tableau first.');
  const { table } = own;
  // A grammar checks every cell, so its rows are written with their marks, and those that lack them get them now.
  const grid = hasGrammar ? withCountedMarks(own.grid, table) : own.grid;
  const [{ rows }] = provingSheet(
    rankedStudy(sources, { unchecked: hasGrammar }),
    sources,
    table.input.span.line,
  ).tables;
  const present = new Set(table.rows.map(({ candidate }) => profileKey(candidate)));
  const isTyped = table.rows.some(({ isCounted }) => !isCounted) || hasGrammar;
  const wanted = rows.filter((row) => !present.has(profileKey(row)));
  const isShown = ({ violations }: PlainRow): boolean =>
    violations.every((marks, c) => marks === 0 || table.columns.includes(c));
  const lacking = sheet.constraints.filter(
    (_, c) => !table.columns.includes(c) && wanted.some(({ violations }) => violations[c] > 0),
  );
  const unmarked = table.rows.some(({ winner }) => winner)
    ? undefined
    : table.rows.find(({ candidate }) => profileKey(candidate) === profileKey(rows[0]));
  const added = wanted
    .filter(isShown)
    .map(({ parse, violations, frequency }) =>
      table.columns.map((c: Column) =>
        c === 'candidate'
          ? writeCandidateCell(parse, frequency > 0 ? '->' : '')
          : typeof c === 'number' && isTyped
            ? writeMarks(violations[c])
            : '',
      ),
    );
  if (added.length === 0 && !unmarked && !(hasGrammar && table.written.some(({ isCounted }) => isCounted)))
    throw new Refusal(
      lacking.length > 0
        ? `The other rivals lose on ${listed(
            lacking.map(({ text }) => text),
            'or',
          )}, which this tableau has no column for.`
        : 'There is no rival to add: a ranking under which the winner beats these makes it beat all.',
    );
  const at = table.columns.indexOf('candidate');
  const marked = mapRows(grid, (cells, line) =>
    line === unmarked?.span.line ? cells.with(at, `-> ${cells[at]}`) : cells,
  );
  return { edits: writeGrid(sheet, { ...marked, rows: [...marked.rows, ...added] }) };
}
