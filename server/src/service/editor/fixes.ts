/** What the light bulb offers at a place. */
import { uniqueBy } from '../../engine/lists';
import { unlessRefused } from '../../engine/refusal';
import type { Document } from '../../formats/document';
import { isError, removingLines, replacing, type Code, type Finding, type Fix } from '../../formats/finding';
import { tableFromPaste } from '../../formats/grids/paste';
import { writeStrata } from '../../formats/notation/names';
import { tableAt, type Sheet, type SheetTable } from '../../formats/sheet/sheet';
import { startOf, type Span } from '../../formats/text';
import { sheetStudy } from '../study/of-tableaux';
import { namedStrata } from '../wording';
import { withColumns } from './columns';
import { realigned } from '../../formats/edits/grid';
import { settingEdit } from '../../formats/edits/settings';
import { strataFor } from '../../engine/learners/from-errors';
import { hasHiddenStructure } from '../../engine/ot/rows';
import { hasSegments } from '../../formats/segments/settings';
import { isDerivational } from '../../formats/words/derivation';

const MOST_FINDINGS = 20;
const MOST_WINNERS = 4;

/** Fixes that cost too much to make for every finding at every keystroke. `line` is the cursor's. */
const ON_REQUEST: Partial<Record<Code, (sheet: Sheet, finding: Finding, line: number) => Fix[]>> = {
  'missing-column': (sheet) => [
    {
      title: 'Add the missing columns',
      edits: withColumns(
        sheet,
        sheet.constraints.map(({ text }) => text),
      ),
    },
  ],
  'no-winner': (sheet, { span }, line) => markingWinner(tableAt(sheet, span.line)!, line),
  'duplicate-candidate': (_, { span }) => [removingLines(span.line, span.line, 'Remove this row')],
  'wrong-winner': relearning,
  'breaks-restriction': relearning,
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

function relearning(sheet: Sheet, { span, related = [] }: Finding): Fix[] {
  const line = sheet.settings.ranking?.key.span.line;
  if (![span, ...related.map((other) => other.span)].some((place) => place.line === line)) return [];
  const { problem } = sheetStudy(sheet);
  if (
    sheet.findings.some(isError) ||
    sheet.settings.grammar ||
    hasSegments(sheet.settings) ||
    problem.data.some(hasHiddenStructure)
  )
    return [{ title: 'Learn the ranking anew', analysis: 'learn' }];
  const strata = strataFor(problem);
  if (!strata) return [];
  const ranking = writeStrata(namedStrata(strata, problem.constraints));
  return [{ title: `Learn the ranking anew: ${ranking}`, edits: [settingEdit(sheet, 'ranking', ranking)] }];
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
  return pasted && 'table' in pasted && !pasted.isPartial
    ? [
        {
          title: 'Make a table of these lines',
          edits: [{ span: startOf(first), text: pasted.table, to: startOf(last + 1) }],
        },
      ]
    : [];
}

function allFixes(document: Document, finding: Finding, line: number): Fix[] {
  const isOurs = document.kind === 'tableaux' && document.layout === 'pipes';
  return unlessRefused(
    () => [
      ...(finding.fixes ?? []),
      ...((isOurs && ON_REQUEST[finding.code]?.(document, finding, line)) || []),
    ],
    () => [],
  );
}

/** The fixes of the findings on some lines, and of those elsewhere whose cure lies on them. The bars stay in line. */
export function fixesAt(
  document: Document,
  findings: readonly Finding[],
  first: number,
  last = first,
): { finding: Finding; fix: Fix }[] {
  const isHere = ({ span }: { span: Span }): boolean => first <= span.line && span.line <= last;
  const editsHere = (fix: Fix): boolean => 'edits' in fix && fix.edits.some(isHere);
  const table = document.kind === 'tableaux' ? tableAt(document, first) : undefined;
  const mayConcern = ({ code, span, related = [] }: Finding): boolean =>
    code === 'no-winner'
      ? span.line === table?.input.span.line
      : ['incompatible', 'wrong-winner', 'bounded'].includes(code) &&
        (related.some(isHere) ||
          (table !== undefined && table.input.span.line <= span.line && span.line <= table.lastLine));
  const offers = (some: readonly Finding[]): { finding: Finding; fix: Fix }[] =>
    some
      .slice(0, MOST_FINDINGS)
      .flatMap((finding) => allFixes(document, finding, first).map((fix) => ({ finding, fix })));
  const elsewhere = offers(findings.filter((each) => !isHere(each) && mayConcern(each))).filter(({ fix }) =>
    editsHere(fix),
  );
  const whatItDoes = ({ fix }: { fix: Fix }): string => JSON.stringify({ ...fix, title: undefined });
  return uniqueBy([...offers(findings.filter(isHere)), ...elsewhere], whatItDoes).map(({ finding, fix }) => ({
    finding,
    fix: 'edits' in fix ? { ...fix, edits: realigned(document, fix.edits) } : fix,
  }));
}

/** The few analyses and edits that are the likely next step in a file as it stands. */
export function helpfulIn(document: Document, findings: readonly Finding[]): string[] {
  const has = (...codes: Code[]): boolean => findings.some(({ code }) => codes.includes(code));
  const { ranking, weights, hierarchy } = document.settings;
  switch (document.kind) {
    case 'tableaux':
      if (has('syntax') || document.tables.length === 0) return [];
      if (has('incompatible', 'bounded', 'variation')) return ['learn', 'typology'];
      return [
        (ranking ?? weights) && !has('wrong-winner') ? 'eval' : 'learn',
        'arguments',
        'typology',
        hasSegments(document.settings) || document.settings.grammar ? 'writeTableau' : 'countMarks',
      ];
    case 'words':
      return [
        ...(hasSegments(document.settings) && !isDerivational(document.settings) ? ['writeTableau'] : []),
        'learn',
        ...((hierarchy ?? ranking) ? ['eval'] : []),
        ...(has('incompatible', 'unexplainable') && !isDerivational(document.settings)
          ? ['cophonologies']
          : []),
      ];
    case 'grammar':
      return has('syntax') ? [] : ['draw', 'compile'];
    case 'paradigms':
      return has('syntax') ? [] : ['solve'];
    case 'hierarchy':
      return [];
  }
}
