import { groupBy } from '../../engine/lists';
import { readAs, syntax, type Finding } from '../finding';
import {
  FREQUENCY_HEADINGS,
  headsCounts,
  headsDesign,
  headsNotes,
  headsWinners,
  looksLikeConstraint,
  mayHeadFrequencies,
} from '../notation/headings';
import { readNumber } from '../notation/numbers';
import { isMargin, readVerdict } from '../notation/signs';
import { quoted } from '../text';
import { BlockColumns } from './columns';
import type { FormColumns } from './lead';
import { GridRow } from './rows';

/** The columns that tell a block's winners from its losers, apart from hands. */
export interface WinnerColumns {
  readonly columns: ReadonlyMap<number, 'freq' | 'winner'>;
  /** Whether there is no such column because every row is one observation. */
  readonly tokens?: boolean;
}

/**
 * @param open the columns that could hold frequencies or mark the winners.
 * @param signed whether hands mark the winners. A column then holds frequencies only if its heading clearly says so.
 */
export function winnersOf(
  columns: BlockColumns,
  { input, candidate }: FormColumns,
  open: readonly number[],
  signed: boolean,
  findings: Finding[],
): WinnerColumns {
  const isListed = typeof input === 'number';
  const next =
    open.find(
      (i) =>
        i > Math.max(candidate, isListed ? input : 0) &&
        ![headsNotes, headsDesign].some((heads) => heads(columns.heading(i))),
    ) ?? -1;
  const headed = (heads: (heading: string) => boolean): number | undefined =>
    open.find((i) => heads(columns.heading(i)) && !columns.holdsStars(i));
  const isUsual =
    next >= 0 &&
    (columns.heading(next) === ''
      ? columns.some(next) || headed(headsCounts) === undefined
      : isListed && !signed && mayHeadFrequencies(columns.heading(next)) && !columns.holdsStars(next));
  const verdicts = open.find((i) => headsWinners(columns.heading(i)) && !(columns.isBare && columns.some(2)));
  const plain = isUsual && next !== verdicts ? next : headed(headsCounts);
  const counts =
    plain ??
    (signed
      ? undefined
      : (headed(FREQUENCY_HEADINGS[0]) ??
        (isListed ? headed((heading) => /^probability$/i.test(heading)) : undefined)));
  const { text, span } = columns.headings[counts ?? next] ?? columns.headings[0];
  if (plain === undefined && counts !== undefined)
    findings.push(readAs(span, `The column ${quoted(text)} is read as the frequencies.`));

  const saysYesOrNo = (i: number): boolean =>
    columns.some(i, (cell) => readNumber(cell) === undefined) &&
    columns.every(i, (cell) => readVerdict(cell) !== undefined || isMargin(cell));
  const found = new Map<number, 'freq' | 'winner'>();
  if (counts !== undefined) found.set(counts, saysYesOrNo(counts) ? 'winner' : 'freq');
  if (verdicts !== undefined)
    found.set(
      verdicts,
      counts !== undefined || columns.holdsText(verdicts) || saysYesOrNo(verdicts) ? 'winner' : 'freq',
    );
  if (found.size > 0 || signed || !isListed || next < 0 || columns.isComparativeFrom(next))
    return { columns: found };
  if (
    looksLikeConstraint(text) ||
    columns.holdsStars(next) ||
    repeatsTokens(columns, input, candidate, next)
  ) {
    const tokens = columns.rows.every((row) => row.text(input) !== '');
    findings.push(
      readAs(
        span,
        `There is no column of frequencies, so ${quoted(text)} is read as a constraint${tokens ? ', and each row counts once' : ''}.`,
      ),
    );
    return { columns: found, tokens };
  }
  const message = `The column after the candidates holds the frequencies, so ${quoted(text)} is not read as a constraint. If it is one, put a column of frequencies before it.`;
  findings.push(
    (columns.heading(input) + columns.heading(candidate) === '' ? syntax : readAs)(span, message),
  );
  return { columns: found.set(next, 'freq') };
}

/**
 * Whether each row is a token of its form, so that `column` holds violations and not frequencies. The column is then the
 * same for all tokens of a form, and 0 for some form. Trials repeat their forms too, but each form equally often.
 */
function repeatsTokens({ rows }: BlockColumns, input: number, candidate: number, column: number): boolean {
  const formsOf = (own: readonly GridRow[]): GridRow[][] => [
    ...groupBy(own, (row) => row.text(candidate)).values(),
  ];
  const inputs = [...groupBy(rows, (row) => row.text(input))]
    .filter(([text]) => text !== '')
    .map(([, own]) => formsOf(own));
  const count = (row: GridRow): unknown => readNumber(row.text(column) || '0');
  return (
    inputs.some((forms) => forms.some(({ length }) => length !== forms[0].length)) &&
    inputs.flat().every((own) => own.every((row) => count(row) === count(own[0]))) &&
    rows.some((row) => count(row) === 0)
  );
}
