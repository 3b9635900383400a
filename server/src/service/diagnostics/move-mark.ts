import type { Pair } from '../../engine/ot/erc';
import type { Fix } from '../../formats/finding';
import type { CandidateSign } from '../../formats/notation/signs';
import { tableAt, type Sheet, type SheetRow, type SheetTable } from '../../formats/sheet/sheet';
import { cellsAt } from '../../formats/tableau/pipes';
import { endOf, type Edit } from '../../formats/text';
import type { Study } from '../study/study';

/** The fix that moves the winner's mark to another row, where one such mark in a pipe table is all that makes it win. */
export function moveMark(
  { datum, winner: from, loser: to }: Pick<Pair, 'datum' | 'winner' | 'loser'>,
  study: Study<Sheet>,
): Fix[] {
  const sheet = study.document;
  if (sheet.layout !== 'pipes') return [];
  const table = tableAt(sheet, study.spanOf(datum)!.line)!;
  const { rows, written } = table;
  const { sign } = rows.find(({ candidate }) => candidate === from) ?? {};
  const isSoleMark = written.every((row) => row.frequency === undefined && (row.sign === sign || !row.sign));
  if (!sign || !isSoleMark) return [];
  return [
    { title: `Make ${to.parse} the winner`, edits: handEdits({ span: study.spanOf(to)! }, table, sheet) },
  ];
}

/** Takes the signs from a table's other rows, and gives one row the hand, spelled and placed as the old one was. */
export function handEdits(
  { span: { line, start }, sign: own }: Pick<SheetRow, 'span' | 'sign'>,
  table: SheetTable,
  sheet: Sheet,
): Edit[] {
  const signs = table.written.flatMap(({ sign }) => sign ?? []);
  const columnOf = ({ span }: CandidateSign): number =>
    cellsAt(sheet, table, span.line).findIndex((cell) => cell.span.end >= span.end);
  const standsAlone = (column: number): boolean =>
    ['margin', 'winner'].includes(table.columns[column] as string);
  const removal = (sign: CandidateSign): Edit => {
    const { span } = sign;
    if (standsAlone(columnOf(sign))) return { span, text: '' };
    const text = sheet.lines[span.line];
    const gap = /^\s*/.exec(text.slice(span.end))![0];
    // A label needs a space after it.
    return {
      span: { ...span, end: span.end + gap.length },
      text: /[.)]/.test(text[span.start - 1] ?? '') ? ' ' : '',
    };
  };
  const model = signs.find(({ role }) => role !== 'bomb');
  const hand = model?.role === 'hand' || signs.length === 1 ? (model?.text ?? '->') : '->';
  const column = model ? columnOf(model) : table.columns.indexOf('winner');
  const margin = standsAlone(column) && cellsAt(sheet, table, line)[column];
  const others = signs.filter(({ span }) => span.line !== line).map(removal);
  if (own) return own.role === 'hand' ? others : [...others, { span: own.span, text: hand }];
  if (!margin) return [...others, { span: { line, start, end: start }, text: `${hand} ` }];
  const isAfterLabel = margin.column === 'margin' && margin.text !== '';
  return [
    ...others,
    isAfterLabel ? { span: endOf(margin.span), text: ` ${hand}` } : { span: margin.span, text: hand },
  ];
}
