import { Parser } from 'htmlparser2';
import { LIMITS } from '../limits';
import { isCount } from '../notation/marks';
import { hasSign } from '../notation/signs';
import { isTypeset, plainTextOf, type Typeface, type TypesetRun } from '../notation/typeface';

const BREAKS = ['p', 'br', 'div', 'li', 'h1', 'h2', 'h3', 'h4', 'caption'];
const UNSEEN = ['style', 'script', 'title', 'xml'];

const POSITIONS: Partial<Record<string, Typeface['position']>> = {
  sup: 'raised',
  super: 'raised',
  sub: 'lowered',
};

export interface Page {
  /** Each row of a table with tabs between its cells, and each paragraph between the tables. */
  readonly lines: readonly string[];
  readonly hasTable: boolean;
  /** Whether it has raised or lowered letters, or a font of symbols. */
  readonly isTypeset: boolean;
}

/** The declarations of each class in a style sheet. Excel keeps its fonts there. */
function classesIn(css: string): [string, string][] {
  return css.split('}').flatMap((rule) => {
    const [selectors, declarations = ''] = rule.split('{');
    return [...selectors.matchAll(/\.([\w-]+)/g)].map(([, name]): [string, string] => [name, declarations]);
  });
}

function typefaceOf(tag: string, face: string | undefined, style: string, outer: Typeface = {}): Typeface {
  const valueOf = (property: string): string | undefined =>
    new RegExp(String.raw`(?<![\w-])${property}\s*:\s*([^;]*)`, 'i').exec(style)?.[1].trim();
  return {
    font: valueOf('font-family') ?? face ?? outer.font,
    position: POSITIONS[tag] ?? POSITIONS[valueOf('vertical-align') ?? ''] ?? outer.position,
  };
}

/** The HTML on a clipboard as lines of text. */
export function readHtml(html: string): Page {
  const lines: string[] = [];
  const open: { tag: string; typeface: Typeface }[] = [];
  const classes = new Map<string, string>();
  /** For each column: how many more rows a merged cell above covers, and the text to repeat in them. */
  let taken: { rows: number; text: string }[] = [];
  let row: string[] = [];
  let cell: { columns: number; rows: number } | undefined;
  const stretches: TypesetRun[] = [];
  const has = { hasTable: false, isTypeset: false };
  const takeText = (): string => plainTextOf(stretches.splice(0)).replace(/\s+/g, ' ').trim();
  const spanOf = (value = ''): number => Math.min(Math.max(1, parseInt(value) || 1), LIMITS.constraints);
  const passMerged = (): void => {
    while (taken[row.length]?.rows > 0) row.push(taken[row.length].text);
  };
  const endParagraph = (): void => {
    const text = cell ? '' : takeText();
    if (cell) stretches.push({ text: ' ' });
    else if (text) lines.push(text);
  };
  const parser = new Parser({
    onopentag(tag, { style = '', class: names = '', face, colspan, rowspan }) {
      const declared = [style, ...names.split(/\s+/).map((name) => classes.get(name))].join(';');
      open.push({ tag, typeface: typefaceOf(tag, face, declared, open.at(-1)?.typeface) });
      if (tag === 'td' || tag === 'th') cell = { columns: spanOf(colspan), rows: spanOf(rowspan) };
      else if (BREAKS.includes(tag) || tag === 'table') endParagraph();
    },
    ontext(text) {
      const { tag: inside, typeface = {} } = open.at(-1) ?? {};
      if (inside === 'style') for (const [name, rule] of classesIn(text)) classes.set(name, rule);
      if (open.some(({ tag }) => UNSEEN.includes(tag))) return;
      stretches.push({ ...typeface, text });
      has.isTypeset ||= isTypeset(typeface) && text.trim() !== '';
    },
    onclosetag(tag) {
      open.pop();
      if (cell && (tag === 'td' || tag === 'th')) {
        passMerged();
        for (let i = 0; i < cell.columns; i++) {
          const own = takeText();
          taken[row.push(own) - 1] = { rows: cell.rows, text: isCount(own) || hasSign(own) ? own : '' };
        }
        [cell, has.hasTable] = [undefined, true];
      } else if (tag === 'tr') {
        passMerged();
        lines.push(row.join('\t'));
        [row, taken] = [[], taken.map((each) => ({ ...each, rows: each.rows - 1 }))];
      } else if (tag === 'table') {
        lines.push('');
        taken = [];
      } else if (BREAKS.includes(tag)) endParagraph();
    },
  });
  parser.end(html);
  endParagraph();
  return { lines, ...has };
}
