import { ConstraintIndex } from '../constraint-index';
import { replacing, syntax, titleFinding, type Finding } from '../finding';
import { LIMITS, overLimit, sizeLimit } from '../limits';
import { readChains, readList, readStrata, scanNames } from '../notation/names';
import { isRule } from './pipes';
import { readSetting, type SettingKey, type Settings } from '../settings';
import type { Sheet, SheetTable } from '../sheet/sheet';
import type { Document } from '../document';
import { EarlierRows } from './reuse';
import { TableReader, type Header } from './table';
import { resolveWeights } from '../weights';
import { startOf, tokenAt, type Token } from '../text';

export const TABLEAU_SETTINGS: readonly SettingKey[] = [
  'ranking',
  'faithfulness',
  'restrict',
  'grammar',
  'weights',
];

/** The lines of one pipe table, comments left out. */
export type Block = readonly number[];

/** Reads a `.tableau` file. An earlier version of it makes that faster, and changes nothing else. */
export function readTableau(lines: readonly string[], earlier?: Document): Sheet {
  const findings: Finding[] = [];
  const settings: Settings = {};
  const reader = new TableReader(
    lines,
    findings,
    earlier?.kind === 'tableaux' && earlier.layout === 'pipes' ? new EarlierRows(earlier, lines) : undefined,
  );
  const tables: SheetTable[] = [];
  let candidates = 0;

  const pending = findBlocks(lines, settings, findings).reverse();
  while (pending.length > 0) {
    const [first, ...body] = pending
      .pop()!
      .filter((line) => !isRule(lines[line]) && /[^\s|]/.test(lines[line]));
    const header: Header | undefined = first === undefined ? undefined : reader.header(first);
    if (!header) continue;
    const next = body.findIndex((line) => reader.repeatsHeader(line, header));
    if (next >= 0) {
      const span = startOf(body[next]);
      findings.push(
        syntax(
          tokenAt(span.line, 0, lines[span.line]).span,
          'This looks like the header of a new tableau, which needs a blank line above it.',
          replacing(span, '\n', 'Insert a blank line'),
        ),
      );
      pending.push(body.splice(next));
    }
    let excess = sizeLimit(first, (candidates += body.length), reader.constraints.length);
    if (!excess) tables.push(reader.table(header, body));
    if (findings.length > LIMITS.errors) excess ??= overLimit(first, LIMITS.errors, 'faults');
    if (excess) return { ...emptySheet(lines), findings: [excess, ...findings.slice(0, LIMITS.errors)] };
  }
  reader.finish(tables);

  const index = new ConstraintIndex(
    reader.constraints.map(({ text }) => text),
    undefined,
    settings.grammar && 'Of the grammar’s constraints, only those that have a column take part.',
  );
  const named = settingNames(settings, findings);
  return {
    kind: 'tableaux',
    layout: 'pipes',
    lines,
    findings,
    values: settings.weights && resolveWeights(settings.weights.value, index, findings),
    settings,
    constraints: reader.constraints,
    tables,
    ranking: named.ranking?.length ? index.strata(named.ranking, findings) : undefined,
    faithfulness: named.faithfulness && index.list(named.faithfulness, findings),
    restrictions: index.restrictions(named.restrict, findings),
  };
}

export function emptySheet(lines: readonly string[]): Sheet {
  return {
    kind: 'tableaux',
    layout: 'pipes',
    lines,
    findings: [],
    settings: {},
    constraints: [],
    tables: [],
    restrictions: [],
  };
}

/** The constraint names in the settings. */
export function settingNames(
  { ranking, faithfulness, restrict }: Settings,
  findings: Finding[],
): { ranking?: Token[][]; faithfulness?: Token[]; restrict: Token[][][] } {
  return {
    ranking: ranking && readStrata(scanNames(ranking.value, findings), findings),
    faithfulness: faithfulness && readList(faithfulness.value, findings),
    restrict: restrict ? readChains(restrict.value, findings) : [],
  };
}

/** Sorts the lines into settings and tables, and reports those that are neither. */
export function findBlocks(
  lines: readonly string[],
  settings: Settings = {},
  findings: Finding[] = [],
): Block[] {
  const blocks: number[][] = [];
  let open: number[] | undefined;
  // Lines of prose are titles if a header follows them, and faults otherwise.
  let prose: Token[] = [];
  const reportProse = (report: (line: Token) => Finding): void => {
    for (const line of prose) findings.push(report(line));
    prose = [];
  };
  lines.forEach((text, number) => {
    const line = tokenAt(number, 0, text);
    if (line.text.startsWith('#')) return;
    if (
      line.text === '' ||
      (!line.text.startsWith('|') && readSetting(line, TABLEAU_SETTINGS, settings, findings))
    ) {
      open = undefined;
    } else if (line.text.includes('|')) {
      reportProse(({ span }) => titleFinding(span));
      if (!open) blocks.push((open = []));
      open.push(number);
    } else if (
      Object.values(settings).some(({ value }) => value.span.line === number - 1 && value.text.endsWith(','))
    ) {
      findings.push(syntax(line.span, 'A setting stands on one line. Join this to the line above.'));
    } else if (
      open ||
      /\t|>>|≫|[,;].*[,;]|^(->|→|☞|ranking|faithfulness|restrict|grammar)(\s|$)/.test(line.text)
    ) {
      findings.push(strayLine(line));
    } else prose.push(line);
  });
  reportProse(strayLine);
  return blocks;
}

function strayLine({ text, span }: Token): Finding {
  if (/>>|≫/.test(text)) return syntax(span, 'A ranking stands on one line that starts with “ranking: ”.');
  const separator = text.includes('\t')
    ? 'tabs'
    : /;.*;/.test(text)
      ? 'semicolons'
      : /,.*,/.test(text)
        ? 'commas'
        : undefined;
  if (separator)
    return syntax(
      span,
      `The cells of a tableau are separated by bars (|), and this line has ${separator}. For another program's file, use “Import” or “Treat as Tableau”.`,
    );
  const comment = replacing({ ...span, end: span.start }, '# ', 'Make it a comment');
  return syntax(
    span,
    'This line is no row of a tableau (| … | … |), no setting (key: value) and no comment (# …).',
    comment,
  );
}
