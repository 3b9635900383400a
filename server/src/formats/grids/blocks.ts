import { minBy } from '../../engine/lists';
import { syntax, titleFinding, type Finding } from '../finding';
import { isSlashed } from '../notation/forms';
import { headsCandidates, headsInputs, headsTotals, headsWeights } from '../notation/headings';
import { isCount, isLetter } from '../notation/marks';
import { OUTRANKS } from '../notation/names';
import { isWeight } from '../notation/numbers';
import { hasSign, isMargin } from '../notation/signs';
import type { Token } from '../text';
import { GridRow } from './rows';

/** A header and the rows under it. */
export interface GridBlock {
  /** An input that stands alone right above the header. */
  readonly caption?: Token;
  readonly header: GridRow;
  /** OTSoft's second row of names. */
  readonly abbreviations?: GridRow;
  /** A row of numbers above or below the names, or one that is labelled as weights. */
  readonly numbers?: GridRow;
  readonly body: readonly GridRow[];
}

/** OT-Help's options follow this row. Real inputs begin with [ too, so only these words end the tableaux. */
const END = /^\[\s*end of tableaux?\s*\]$/i;

export function isInputAlone(row: GridRow): boolean {
  return isSlashed(row.texts.at(-1)!) && row.filled === 1;
}

function holdsNames({ texts }: GridRow): boolean {
  return texts.length > 1 && !isCount(texts.at(-1)!) && !texts.slice(1).some(isCount) && !texts.some(hasSign);
}

function holdsNumbers({ texts }: GridRow): boolean {
  const start = texts.findIndex(isWeight);
  return (
    start > 0 &&
    texts.slice(0, start).every((text) => text === '' || headsWeights(text)) &&
    texts.slice(start).every((text) => text === '' || isWeight(text))
  );
}

function holdsData(row: GridRow): boolean {
  return (
    !holdsNumbers(row) &&
    (row.texts.some(hasSign) ||
      (row.length > 2 && !holdsNames(row)) ||
      row.texts.slice(1).some((text) => /^\*+!?\**$/.test(text)))
  );
}

/**
 * The index of the first header: of the rows above the data, the longest, and then the fullest. OTSoft's header may name its
 * constraints by numbers, after three empty cells.
 */
function firstHeader(rows: readonly GridRow[]): number {
  const start = rows.findIndex(holdsNames);
  const data = rows.findIndex((row, i) => i > start && holdsData(row));
  const above = rows.slice(0, data < 0 ? undefined : data);
  const numbered = rows.findIndex(({ texts }) => texts.findIndex(Boolean) === 3);
  const isBelowData = numbered >= 0 && rows.slice(numbered, start < 0 ? undefined : start).some(holdsData);
  return start < 0 || isBelowData
    ? numbered
    : rows.indexOf(minBy(above.filter(holdsNames), ({ length, filled }) => -length - filled / (length + 1))!);
}

/** Whether a row is the header of another tableau, and not a candidate with missing or faulty marks. */
function isNextHeader(row: GridRow, header: GridRow): boolean {
  if (!holdsNames(row) || row.texts.slice(1).every((text) => text === '' || isLetter(text))) return false;
  if (row.texts.some((text) => text !== '' && isMargin(text))) return false;
  const isKnown = (text: string, i: number): boolean =>
    text !== '' && (i > 1 ? header.texts.includes(text, 1) : i === 1 && header.texts[1] === text);
  const namesTwo = row.length > 3 && row.texts.at(-2) !== '';
  return (
    (isSlashed(row.first.text) && header.texts.some(isSlashed)) ||
    row.texts.some(isKnown) ||
    (namesTwo && row.text(0) + row.text(1) === '' && header.text(0) + header.text(1) === '') ||
    (namesTwo && row.afterGap && row.text(1) === '')
  );
}

function isAbbreviations(row: GridRow | undefined, header: GridRow): boolean {
  const isLead = (i: number): boolean =>
    row!.text(i) === '' || row!.text(i) === header.text(i) || [headsInputs, headsCandidates][i](row!.text(i));
  return (
    row !== undefined &&
    row.length > 3 &&
    (holdsNames(row) || (holdsNumbers(header) && holdsNumbers(row))) &&
    [0, 1].every(isLead) &&
    !row.texts.some(isSlashed)
  );
}

/** A line of prose, or a ranking, with no marks beside it: a caption or a footnote. */
function isRemark(row: GridRow): boolean {
  const text = row.texts.at(-1)!;
  const isProse = /^(\(\d+\w?\)\s+\p{Lu}\p{Ll}|\p{Lu}\p{Ll}+[.:]?\s+\S)/u.test(text);
  const isCaption = row.afterGap && /^\(\d+\w?\)\s/.test(text);
  const isText = (isProse || isCaption) && !isSlashed(text) && !hasSign(text);
  return (text.startsWith('```') || isText || OUTRANKS.test(text)) && row.filled === 1;
}

function isTotals({ texts }: GridRow): boolean {
  const label = texts.findIndex(headsTotals);
  return label >= 0 && texts.slice(label + 1).every((cell) => cell === '' || isCount(cell));
}

/** Cuts a grid at its headers. Each row that belongs to no tableau gets a finding. */
export function blocksOf(all: readonly GridRow[], findings: Finding[]): GridBlock[] {
  const end = all.findIndex((row) => END.test(row.text(0)));
  const rows = end < 0 ? all : all.slice(0, end);
  for (const row of end < 0 ? [] : all.slice(end + 1))
    findings.push(setAside(row, 'This option of OT-Help’s is not used.'));
  const blocks: GridBlock[] = [];
  let at = firstHeader(rows);
  for (let previous = 0; at >= 0 && at < rows.length;) {
    const header = rows[at];
    const top = rows.slice(previous, at);
    const above = top.length > 0 && holdsNumbers(top.at(-1)!) ? top.pop() : undefined;
    const hasCaption = top.length > 0 && isInputAlone(top.at(-1)!) && !header.texts.some(isSlashed);
    const caption = hasCaption ? top.pop()!.first : undefined;
    for (const row of top) findings.push(aboveHeader(row));
    at++;
    const abbreviations = isAbbreviations(rows[at], header) ? rows[at++] : undefined;
    let numbers = above ?? (rows[at] && holdsNumbers(rows[at]) ? rows[at++] : undefined);
    const body: GridRow[] = [];
    const startsNext = (i: number): boolean => i < rows.length && isNextHeader(rows[i], header);
    const leadsNext = (i: number): boolean =>
      (holdsNumbers(rows[i]) || isInputAlone(rows[i])) && startsNext(i + 1);
    for (; at < rows.length && !startsNext(at) && !leadsNext(at); at++) {
      const row = rows[at];
      if (isRemark(row))
        findings.push(setAside(row, 'This line is read as a caption or a note, not as data.'));
      else if (isTotals(row)) findings.push(setAside(row, 'This row is read as totals, and is left out.'));
      else if (!numbers && holdsNumbers(row) && row.texts.some(headsWeights)) numbers = row;
      else body.push(row);
    }
    previous = at;
    if (at < rows.length && !startsNext(at)) at++;
    blocks.push({ caption, header, abbreviations, numbers, body });
  }
  return blocks;
}

function setAside(row: GridRow, message: string): Finding {
  return { code: 'title', span: row.first.span, message };
}

export function aboveHeader(row: GridRow): Finding {
  return holdsData(row) && row.length > 3
    ? syntax(row.first.span, 'This row stands above the header that names the constraints.')
    : { ...titleFinding(row.first.span), fixes: [] };
}
