import { Parser } from 'htmlparser2';
import { LIMITS } from '../limits';
import { isCount } from '../notation/marks';
import { hasSign } from '../notation/signs';

/** A word processor writes the hand as the letter F in the font Wingdings, whose characters have a private range. */
const SYMBOL_FONT = /wingdings/i;
const PRIVATE_RANGE = 0xf000;

const BREAKS = ['p', 'br', 'div', 'li', 'h1', 'h2', 'h3', 'h4', 'caption'];
const UNSEEN = ['style', 'script', 'title', 'xml'];

/**
 * The tables in some HTML as lines of cells with tabs, and the paragraphs between them as lines of their own. Unlike
 * the clipboard's plain text, HTML tells how far a merged cell reaches. Nothing if it has no table.
 */
export function linesOfHtml(html: string): string[] | undefined {
  const lines: string[] = [];
  const open: { tag: string; isSymbols: boolean }[] = [];
  /** By column: how many more rows a merged cell above takes up, and what it says for each of them. */
  let taken: { rows: number; text: string }[] = [];
  let row: string[] = [];
  let cell: { columns: number; rows: number } | undefined;
  let text = '';
  let hasCells = false;
  const takeText = (): string => {
    const whole = text.replace(/\s+/g, ' ').trim();
    text = '';
    return whole;
  };
  const spanOf = (value = ''): number => Math.min(Math.max(1, parseInt(value) || 1), LIMITS.constraints);
  const passMerged = (): void => {
    while (taken[row.length]?.rows > 0) row.push(taken[row.length].text);
  };
  const endParagraph = (): void => {
    if (cell) text += ' ';
    else if (text.trim()) lines.push(takeText());
  };
  const parser = new Parser({
    onopentag(tag, { style = '', face = '', colspan, rowspan }) {
      const font = /font-family:[^;]*/i.exec(style)?.[0] ?? face;
      open.push({ tag, isSymbols: font ? SYMBOL_FONT.test(font) : (open.at(-1)?.isSymbols ?? false) });
      if (tag === 'td' || tag === 'th') cell = { columns: spanOf(colspan), rows: spanOf(rowspan) };
      else if (BREAKS.includes(tag) || tag === 'table') endParagraph();
    },
    ontext(more) {
      if (open.some(({ tag }) => UNSEEN.includes(tag))) return;
      const asSymbol = (letter: string): string => String.fromCharCode(PRIVATE_RANGE + letter.charCodeAt(0));
      text += open.at(-1)?.isSymbols ? more.replace(/[!-~¡-ÿ]/g, asSymbol) : more;
    },
    onclosetag(tag) {
      open.pop();
      if (cell && (tag === 'td' || tag === 'th')) {
        passMerged();
        for (let i = 0; i < cell.columns; i++) {
          const own = takeText();
          taken[row.push(own) - 1] = { rows: cell.rows, text: isCount(own) || hasSign(own) ? own : '' };
        }
        [cell, hasCells] = [undefined, true];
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
  return hasCells ? lines : undefined;
}
