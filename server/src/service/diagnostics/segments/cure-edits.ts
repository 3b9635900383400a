import { mapRows, tableGrids, writeGrid } from '../../../formats/edits/grid';
import { settingEdit } from '../../../formats/edits/settings';
import { writeMarks } from '../../../formats/notation/marks';
import { writeName, writeStrata } from '../../../formats/notation/names';
import { writeHeaderName } from '../../../formats/tableau/pipes';
import type { Edit } from '../../../formats/text';
import type { WordList } from '../../../formats/words/read';
import { writeRanking } from '../../study/ranking-line';
import type { Counted } from '../../study/segments/counted';
import type { Cure } from './trial';

function reranking(document: Parameters<typeof settingEdit>[0], { phonology, ranking }: Cure): Edit[] {
  return document.settings.ranking
    ? [settingEdit(document, 'ranking', writeRanking(ranking, phonology.names))]
    : [];
}

/** Adds a constraint to a word list. Its ranking line becomes one that fits. */
export function addingToList(list: WordList, cure: Cure): Edit[] {
  const { constraints, ranking } = list.settings;
  if (ranking && !constraints) return reranking(list, cure);
  const names = constraints
    ? `${constraints.value.text.replace(/,$/, '')}, ${writeName(cure.added.name)}`
    : writeStrata([cure.phonology.names]);
  return [settingEdit(list, 'constraints', names), ...reranking(list, cure)];
}

/** The same for tableaux. In a row whose marks are typed, the new column's are written in. */
export function addingToTableaux({ sheet, tables }: Counted, cure: Cure): Edit[] {
  const marks = new Map(
    tables.flatMap(({ input, readings }) =>
      [...readings]
        .filter(([, { isTyped }]) => isTyped)
        .map(([line, { candidate }]) => [
          line,
          cure.phonology
            .mostFaithful(input, cure.phonology.script.outputOf(candidate.parse)!)!
            .violations.at(-1)!,
        ]),
    ),
  );
  const grids = tableGrids(sheet).flatMap(({ table: { input, columns }, grid }) => {
    const cellAt = (line: number): string =>
      line === input.span.line ? writeHeaderName(cure.added.name) : writeMarks(marks.get(line) ?? 0);
    return writeGrid(
      sheet,
      mapRows(grid, (cells, line) => (cells.length < columns.length ? cells : [...cells, cellAt(line)])),
    );
  });
  return [...reranking(sheet, cure), ...grids];
}
