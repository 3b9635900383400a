import { groupBy } from '../../engine/lists';
import { sameViolations } from '../../engine/ot/model';
import { readAs, syntax, type Finding } from '../finding';
import { looksOf } from '../notation/lookalikes';
import type { Draft } from '../sheet/builder';
import type { WrittenRow } from '../sheet/sheet';
import { linesOf, startOf, type Span, type Token } from '../text';
import { isInputAlone } from './blocks';
import { inputKeys } from './inputs';
import type { FormColumns } from './lead';
import { GridRow } from './rows';

/** Rows that stand together under one input. */
export interface InputRun {
  readonly input: Token;
  /** A key that is equal for all the runs of one input. */
  readonly key: string;
  readonly rows: GridRow[];
}

/** Cuts a block where its input changes. */
export function runsOf(
  body: readonly GridRow[],
  { input, candidate }: FormColumns,
  findings: Finding[],
): InputRun[] {
  return typeof input === 'number' ? listedRuns(body, input, findings) : printedRuns(body, input, candidate);
}

/** A blank cell continues the tableau above, and a filled one after it opens another. */
function listedRuns(body: readonly GridRow[], column: number, findings: Finding[]): InputRun[] {
  const inputs = body.map((row) => row.at(column));
  const keys = inputKeys(inputs, findings);
  if (keys[0] === '') findings.push(syntax(body[0].first.span, 'The first candidate has no input.'));
  const runs: InputRun[] = [];
  body.forEach((row, r) => {
    const isAlone = keys[r] !== '' && isInputAlone(row);
    if (r === 0 || isAlone || (keys[r] !== '' && keys[r] !== keys[r - 1]))
      runs.push({ input: inputs[r], key: keys[r], rows: [] });
    if (!isAlone) runs.at(-1)!.rows.push(row);
  });
  return runs;
}

/** An input alone in its row opens another tableau. Where the candidates have slashes too, it must follow an empty row. */
function printedRuns(body: readonly GridRow[], input: Token, candidate: number): InputRun[] {
  const areSlashed = body.some((row) => !isInputAlone(row) && row.text(candidate).endsWith('/'));
  const runs: InputRun[] = [{ input, key: input.text, rows: [] }];
  body.forEach((row, r) => {
    if (!isInputAlone(row) || !(row.afterGap || (!areSlashed && r + 1 < body.length)))
      return void runs.at(-1)!.rows.push(row);
    if (r === 0) runs.pop();
    runs.push({ input: row.first, key: row.first.text, rows: [] });
  });
  return runs;
}

/** A tableau, and whether its input stands on every row, as in a table of observations. */
export interface ListedTableau extends Draft, Pick<InputRun, 'key'> {
  readonly repeatsInput: boolean;
}

/**
 * Joins the rows of each input into one tableau, where the input is on every row and so the order of rows means nothing. The
 * trials of an experiment stay apart, since each lists its own candidates.
 */
export function joinByInput(listings: readonly ListedTableau[], findings: Finding[]): Draft[] {
  const moved: Span[] = [];
  const drafts = [...groupBy(listings, ({ key }) => key).values()].flatMap((alike): readonly Draft[] => {
    if (alike.every(({ repeatsInput }) => !repeatsInput)) return alike;
    const rows = alike.flatMap((listing) => listing.rows);
    const trials = marksVary(rows) ? alike.flatMap(cutAtRepeats) : [];
    if (trials.length > 0 && trials.every((trial) => trial.rows.length > 1)) return trials;
    if (alike.length === 1 || alike.every((listing) => !listing.repeatsInput || isTrial(listing)))
      return alike;
    for (const { input } of alike.slice(1)) moved.push(input.span);
    return [{ ...alike[0], rows, lastLine: alike.at(-1)!.lastLine }];
  });
  const message = `The rows of one input are one tableau, so those from ${linesOf(moved)} are joined to earlier ones.`;
  if (moved.length > 0) findings.push(readAs(moved[0], message));
  return drafts.sort((a, b) => a.input.span.line - b.input.span.line);
}

function isTrial({ rows }: Draft): boolean {
  return rows.some((row) => row?.winner) && rows.some((row) => !row?.winner);
}

/** Whether one candidate has other marks in one row than in another. */
function marksVary(rows: Draft['rows']): boolean {
  const candidates = rows.flatMap((row) => row?.candidate ?? []);
  return [...groupBy(candidates, ({ parse }) => looksOf(parse)).values()].some(([first, ...rest]) =>
    rest.some(({ violations }) => !sameViolations(violations, first.violations)),
  );
}

/** Splits the rows of one input into trials. A new trial starts where a candidate is repeated. */
function cutAtRepeats(listing: ListedTableau): Draft[] {
  if (!listing.repeatsInput || listing.rows.includes(undefined)) return [listing];
  const trials: WrittenRow[][] = [[]];
  const seen = new Set<string>();
  for (const row of listing.rows as readonly WrittenRow[]) {
    if (seen.has(looksOf(row.candidate.parse))) {
      seen.clear();
      trials.push([]);
    }
    seen.add(looksOf(row.candidate.parse));
    trials.at(-1)!.push(row);
  }
  return trials.map((rows, i) => ({
    ...listing,
    input: i === 0 ? listing.input : { ...listing.input, span: startOf(rows[0].span.line) },
    rows,
    lastLine: rows.at(-1)!.span.line,
  }));
}
