/** Edits to the columns of all the tableaux of a file. */
import { range } from '../../engine/lists';
import { chainsWithout } from '../../engine/ot/partial-order';
import { Refusal } from '../../engine/refusal';
import { writeChains, writeStrata } from '../../formats/notation/names';
import { occurrencesOf } from '../../formats/settings';
import { indexOfSheet } from '../../formats/sheet/constraints';
import { tableAt, type Sheet } from '../../formats/sheet/sheet';
import { cellsOf, columnAt, writeHeaderName } from '../../formats/tableau/pipes';
import { settingNames } from '../../formats/tableau/read';
import { keyOf, quoted, startOf, type Edit, type Token } from '../../formats/text';
import { readWeights, writeWeights } from '../../formats/weights';
import { levelsIn } from '../../formats/words/derivation';
import type { Position } from '../../protocol';
import { refuseErrors } from '../study/sources';
import {
  mapRows,
  refuseRaggedRows,
  refuseUnreadHeaders,
  tableGrids,
  writeGrid,
} from '../../formats/edits/grid';
import { mentionAt, referencesTo } from '../../formats/edits/mentions';
import { constraintName } from '../../formats/edits/rename';
import type { EditContext, EditResult } from './table-edit';

export const NO_TABLEAU = 'There is no tableau yet. Start one with “OT Lab: New Tableau”, or paste one in.';

/** Gives each tableau a last column for each of these names that it lacks. */
export function withColumns(sheet: Sheet, names: readonly string[]): Edit[] {
  refuseUnreadHeaders(sheet);
  refuseRaggedRows(sheet);
  return tableGrids(sheet).flatMap(({ table: { input, columns }, grid }) => {
    const own = new Set(columns.map((c) => typeof c === 'number' && keyOf(sheet.constraints[c].text)));
    const added = names.filter((name) => !own.has(keyOf(name))).map(writeHeaderName);
    const extended = (cells: readonly string[], line: number): string[] => [
      ...columns.map((_, i) => cells[i] ?? ''),
      ...added.map((name) => (line === input.span.line ? name : '')),
    ];
    return added.length > 0 ? writeGrid(sheet, mapRows(grid, extended)) : [];
  });
}

export function addConstraint({ sheet, position, name: given }: EditContext): EditResult {
  let name = constraintName(given ?? 'NewConstraint');
  while (given === undefined && sheet.constraints.some(({ text }) => text === name)) name += '′';
  const edits = withColumns(sheet, [name]);
  if (sheet.tables.length === 0) throw new Refusal(NO_TABLEAU);
  if (edits.length === 0) throw new Refusal(`${quoted(name)} is already a constraint of every tableau.`);
  // The cursor goes to the new column's first cell for marks.
  const { input, written } = tableAt(sheet, position.line) ?? sheet.tables[0];
  const line = (written[0] ?? input).span.line;
  const row = edits.find(({ span }) => span.line === line)?.text;
  return { edits, cursor: row ? { line, character: cellsOf(row, line).at(-1)!.span.end } : undefined };
}

/** The constraint in whose column, or on whose name, the cursor stands. */
function constraintAt(sheet: Sheet, position: Position): number {
  const { line, character } = position;
  const table = tableAt(sheet, line);
  const named = mentionAt(sheet, position);
  const c = table
    ? table.columns[Math.min(columnAt(sheet.lines[line], character), table.columns.length - 1)]
    : sheet.constraints.findIndex(({ text }) => keyOf(text) === named?.key);
  if (typeof c !== 'number' || c < 0) throw new Refusal('Put the cursor in a constraint’s column first.');
  return c;
}

/** Swaps a constraint with its neighbour, in each tableau where the two stand so. The cursor goes with it. */
export function movingColumn(step: 1 | -1): (context: EditContext) => EditResult {
  return ({ sheet, position }) => {
    const c = constraintAt(sheet, position);
    refuseRaggedRows(sheet);
    const tables = tableGrids(sheet);
    const { table: own } =
      tables.find(({ grid }) => grid.lines.includes(position.line)) ??
      tables.find(({ table }) => table.columns.includes(c))!;
    const neighbour = own.columns[own.columns.indexOf(c) + step];
    if (typeof neighbour !== 'number')
      throw new Refusal(
        `${sheet.constraints[c].text} is already the ${step < 0 ? 'first' : 'last'} constraint.`,
      );
    const edits = tables.flatMap(({ table: { columns }, grid }) => {
      const [from, to] = [columns.indexOf(c), columns.indexOf(c) + step];
      const swapped = (cells: readonly string[]): string[] =>
        range(Math.max(cells.length, columns.length)).map(
          (i) => cells[i === from ? to : i === to ? from : i] ?? '',
        );
      return from >= 0 && columns[to] === neighbour ? writeGrid(sheet, mapRows(grid, swapped)) : [];
    });
    const row = edits.find(({ span }) => span.line === position.line)?.text ?? sheet.lines[position.line];
    const cell = cellsOf(row, position.line)[own.columns.indexOf(c) + step];
    return { edits, cursor: cell && { line: position.line, character: cell.span.start } };
  };
}

/** Takes a constraint out of every tableau, and out of the settings that name it. */
export function removeConstraint({ sheet, sources, position }: EditContext): EditResult {
  const c = constraintAt(sheet, position);
  const isSetting = (line: number): boolean =>
    Object.values(sheet.settings).some(({ key }) => key.span.line === line);
  refuseErrors(
    sources.main,
    sheet.findings.filter(({ span }) => isSetting(span.line)),
  );
  refuseUnreadHeaders(sheet);
  refuseRaggedRows(sheet);
  const tables = tableGrids(sheet).filter(({ table }) => table.columns.includes(c));
  if (tables.some(({ table }) => table.columns.filter((column) => typeof column === 'number').length === 1))
    throw new Refusal('A tableau needs at least one constraint.');
  const columns = tables.flatMap(({ table, grid }) =>
    writeGrid(
      sheet,
      mapRows(grid, (cells) => cells.toSpliced(table.columns.indexOf(c), 1)),
    ),
  );
  return { edits: [...settingsWithout(sheet, c), ...columns] };
}

function settingsWithout(sheet: Sheet, c: number): Edit[] {
  const { settings, constraints } = sheet;
  const mentions = referencesTo(sheet, { kind: 'constraint', key: keyOf(constraints[c].text) });
  const isOther = (name: Token): boolean =>
    !mentions.some(({ span }) => span.line === name.span.line && span.start === name.span.start);
  const index = indexOfSheet(sheet);
  const without = (chains: readonly Token[][][]): string[][][] => {
    const spellings = new Map(chains.flat(2).map(({ text }) => [index.find(text)!, text]));
    const resolved = chains.map((chain) => chain.map((names) => names.map(({ text }) => index.find(text)!)));
    return chainsWithout(resolved, c, constraints.length).map((chain) =>
      chain.map((stratum) => stratum.map((other) => spellings.get(other)!)),
    );
  };
  const { ranking, faithfulness = [], restrict } = settingNames(settings, []);
  const weighed = settings.weights
    ? readWeights(settings.weights.value, []).filter(({ name }) => isOther(name))
    : [];
  const rewritten = {
    ranking: writeChains(without(ranking)),
    faithfulness: writeStrata([faithfulness.filter(isOther).map(({ text }) => text)]),
    restrict: writeChains(without(restrict).filter(({ length }) => length > 1)),
    weights: writeWeights(
      weighed.map(({ weight }) => weight),
      weighed.map(({ name }) => name.text),
    ),
  };
  const levels = levelsIn(settings).map(({ name, strata = [] }) => {
    const kept = strata
      .map((stratum) => stratum.filter(isOther).map(({ text }) => text))
      .filter(({ length }) => length > 0);
    return kept.length > 0 ? `${name.text} = ${writeStrata(kept)}` : name.text;
  });
  return [
    ...Object.entries(rewritten).map(
      ([key, text]) => [settings[key as keyof typeof rewritten], text] as const,
    ),
    ...occurrencesOf(settings.level).map((line, i) => [line, levels[i]] as const),
  ].flatMap(([setting, text]): Edit[] => {
    const span = setting?.value.span;
    if (!span || !mentions.some((mention) => mention.span.line === span.line)) return [];
    return [text ? { span, text } : { span: startOf(span.line), text: '', to: startOf(span.line + 1) }];
  });
}
