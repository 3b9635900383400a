/** The fixes that might mend the findings at a place. None of them has been tried yet. */
import { unlessRefused } from '../../../engine/refusal';
import type { Document } from '../../../formats/document';
import { removingLines, replacing, type Code, type Finding, type Fix } from '../../../formats/finding';
import { tableFromPaste } from '../../../formats/grids/paste';
import { tableAt, type Sheet, type SheetTable } from '../../../formats/sheet/sheet';
import { startOf, type Span } from '../../../formats/text';
import { withColumns } from '../columns';
import { fixesOfName } from './names';

const MOST_FINDINGS = 20;
const MOST_WINNERS = 4;

/** Fixes that cost too much to make for every finding at every keystroke. `line` is the cursor's. */
const ON_REQUEST: Partial<Record<Code, (sheet: Sheet, finding: Finding, line: number) => Fix[]>> = {
  'missing-column': (sheet) => {
    const names = sheet.constraints.map(({ text }) => text);
    return [{ title: 'Add the missing columns', edits: withColumns(sheet, names) }];
  },
  'no-winner': (sheet, { span }, line) => markingWinner(tableAt(sheet, span.line)!, line),
  'duplicate-candidate': (_, { span }) => [removingLines(span.line, span.line, 'Remove this row')],
  syntax: (sheet, { span }, line) => (span.line === line ? fromTabs(sheet, line) : []),
};

function markingWinner({ rows }: SheetTable, line: number): Fix[] {
  const own = rows.filter(({ span }) => span.line === line);
  return (own.length > 0 ? own : rows.slice(0, MOST_WINNERS))
    .filter(({ sign, frequency }) => !sign && frequency === undefined)
    .map(({ span, candidate }) =>
      replacing({ ...span, end: span.start }, '-> ', `Make ${candidate.parse} the winner`),
    );
}

/** Lines with tabs between their cells become a table, as if they were pasted. */
function fromTabs({ lines }: Sheet, line: number): Fix[] {
  const hasTabs = (at: number): boolean =>
    lines[at]?.includes('\t') && !/\||^\s*(#|[a-z]+:\s)/i.test(lines[at]);
  if (!hasTabs(line)) return [];
  let [first, last] = [line, line];
  while (hasTabs(first - 1)) first--;
  while (hasTabs(last + 1)) last++;
  const pasted = tableFromPaste(lines.slice(first, last + 1).join('\n'));
  // A column that was set aside would be lost, where a paste leaves it on the clipboard.
  if (!pasted || !('table' in pasted) || pasted.isPartial) return [];
  const edit = { span: startOf(first), text: pasted.table, to: startOf(last + 1) };
  return [{ title: 'Make a table of these lines', edits: [edit] }];
}

function allFixes(document: Document, finding: Finding, all: readonly Finding[], line: number): Fix[] {
  const isOurs = document.kind === 'tableaux' && document.layout === 'pipes';
  const own = finding.fixes ?? [];
  return unlessRefused(
    () => [
      ...(finding.code === 'unknown-constraint' ? fixesOfName(document, finding) : own),
      ...(finding.code === 'miscounted' ? recountingAll(all) : []),
      ...((isOurs && ON_REQUEST[finding.code]?.(document, finding, line)) || []),
    ],
    () => [],
  );
}

function recountingAll(findings: readonly Finding[]): Fix[] {
  const cells = findings.filter(({ code }) => code === 'miscounted');
  const edits = cells.flatMap(({ fixes: [first] = [] }) => (first && 'edits' in first ? first.edits : []));
  return new Set(edits.map(({ span }) => span.line)).size > 1
    ? [{ title: `Recount all ${edits.length} cells`, edits }]
    : [];
}

/** A finding with its fixes. */
export interface ProposedFixes {
  readonly finding: Finding;
  readonly fixes: readonly Fix[];
}

/** The fixes of the findings on some lines, and of those elsewhere whose fix edits those lines. */
export function proposalsAt(
  document: Document,
  findings: readonly Finding[],
  first: number,
  last = first,
): ProposedFixes[] {
  const isHere = ({ span }: { span: Span }): boolean => first <= span.line && span.line <= last;
  const editsHere = (fix: Fix): boolean => 'edits' in fix && fix.edits.some(isHere);
  const table = document.kind === 'tableaux' ? tableAt(document, first) : undefined;
  const mayConcern = ({ code, span, related = [] }: Finding): boolean =>
    code === 'no-winner'
      ? span.line === table?.input.span.line
      : ['incompatible', 'wrong-winner', 'bounded'].includes(code) &&
        (related.some(isHere) ||
          (table !== undefined && table.input.span.line <= span.line && span.line <= table.lastLine));
  const proposals = (some: readonly Finding[], isWanted: (fix: Fix) => boolean): ProposedFixes[] =>
    some
      .slice(0, MOST_FINDINGS)
      .map((finding) => ({ finding, fixes: allFixes(document, finding, findings, first).filter(isWanted) }));
  return [
    ...proposals(findings.filter(isHere), () => true),
    ...proposals(
      findings.filter((each) => !isHere(each) && mayConcern(each)),
      editsHere,
    ),
  ];
}
