import { range } from '../../engine/lists';
import { isSlashed } from '../notation/forms';
import {
  headsCandidates,
  headsInputs,
  headsNotes,
  headsWinners,
  mayHeadFrequencies,
  reserved,
} from '../notation/headings';
import { hasSign } from '../notation/signs';
import type { Token } from '../text';
import { BlockColumns } from './columns';

/** Where a block has its inputs and its candidates. */
export interface FormColumns {
  /** The column of inputs, as other programs list them, or the one input of a tableau as papers print it. */
  readonly input: number | Token;
  readonly candidate: number;
  /** In hgR's layout for hidden structure, the candidates are parses, and this column has what is heard of them. */
  readonly overt?: number;
}

/** Finds the inputs and the candidates, by their headings or else by their position. Undefined if that is unclear. */
export function formColumnsOf(columns: BlockColumns, caption: Token | undefined): FormColumns | undefined {
  const lead = (columns.isBare ? undefined : byHeadings(columns)) ?? byPlace(columns, caption);
  const parses = columns.headings.findIndex(({ text }, i) => /^hidden$/i.test(text) && columns.holdsText(i));
  return typeof lead?.input === 'number' && parses >= 0
    ? { input: lead.input, overt: lead.candidate, candidate: parses }
    : lead;
}

function byHeadings({ headings }: BlockColumns): FormColumns | undefined {
  const [input, candidate] = [headsInputs, headsCandidates].map((heads) =>
    headings.findIndex(({ text }) => heads(text)),
  );
  const isPrinted = headings.some(({ text }) => isSlashed(text));
  return input < 0 || candidate < 0 || isPrinted ? undefined : { input, candidate };
}

/** The most columns that may stand before the candidates. */
const MOST_LEADING = 4;

function byPlace(columns: BlockColumns, caption: Token | undefined): FormColumns | undefined {
  const isBlank = (i: number): boolean => columns.heading(i) === '';
  if ([0, 1, 2].every(isBlank) && !columns.holdsText(2) && !(isBlank(3) && columns.holdsText(3)))
    return { input: 0, candidate: 1 };

  const slashed = columns.headings.slice(0, MOST_LEADING).find(({ text }) => isSlashed(text)) ?? caption;
  const isRowName = (i: number): boolean =>
    columns.countsRows(i) && (slashed !== undefined || (i === 0 && isBlank(0) && !isBlank(1)));
  const isFiller = (i: number): boolean =>
    i < MOST_LEADING &&
    (columns.holdsMargins(i) || isRowName(i) || (isBlank(i) && !columns.some(i))) &&
    (columns.holdsText(i + 1) || isFiller(i + 1));
  const [first, second] = range(MOST_LEADING + 2).filter((i) => !isFiller(i));
  const printed = (candidate: number): FormColumns => ({
    input:
      slashed ?? columns.headings.slice(0, candidate + 1).findLast(({ text }) => text) ?? columns.headings[0],
    candidate,
  });

  const isNotesOrReserved = headsNotes(columns.heading(second)) || reserved(columns.heading(second));
  if (columns.holdsText(second) && !isNotesOrReserved) {
    if (!slashed) return { input: first, candidate: second };
    return printed(isBlank(second) || isSlashed(columns.heading(second)) ? second : first);
  }
  const isTypeset =
    slashed !== undefined ||
    (isBlank(second) && !isBlank(first)) ||
    range(first + 1).some((i) => columns.some(i, hasSign)) ||
    columns.holdsStars(second) ||
    headsWinners(columns.heading(second)) ||
    columns.isComparativeFrom(second);
  if (isTypeset) return printed(first);
  return mayHeadFrequencies(columns.heading(second + 1)) ? { input: first, candidate: second } : undefined;
}
