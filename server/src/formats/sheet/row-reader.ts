import { cached } from '../../engine/lists';
import { replacing, syntax, type Finding, type Fix } from '../finding';
import { looksOf } from '../notation/lookalikes';
import { readCell, type MarkCell } from '../notation/marks';
import { readFrequency } from '../notation/numbers';
import {
  isMargin,
  numberingIn,
  readCandidate,
  readVerdict,
  signIn,
  strongerSign,
  type CandidateSign,
} from '../notation/signs';
import { quoted, type Edit, type Token } from '../text';
import { Constraints } from './constraints';
import type { Cells, Column, WrittenRow } from './sheet';

/** How the rows of a layout depart from those of a `.tableau` file. */
export interface Conventions {
  /** Whether a candidate's cell is all name, with no label or sign in it. */
  readonly plainNames?: boolean;
  /** Whether every row is one observation of its candidate. */
  readonly tokens?: boolean;
  /** Whether violations are counted downward, as penalties. */
  readonly penalties?: boolean;
}

/** Reads one row at a time, so that all layouts agree on signs, marks and frequencies. */
export class RowReader {
  // Files repeat a few cell texts thousands of times, so each is read once.
  private readonly cells = new Map<string, MarkCell>();
  private readonly signFlips: Edit[] = [];

  constructor(
    private readonly constraints: Constraints,
    private readonly findings: Finding[],
  ) {}

  cell(text: string): MarkCell {
    return this.cells.get(text) ?? cached(this.cells, text, () => readCell(text));
  }

  /** Reads a row, or gives undefined if it has an error. Cells missing at its end count as empty. */
  read(cells: Cells, columns: readonly Column[], conventions: Conventions = {}): WrittenRow | undefined {
    const faults = this.findings.length;
    const violations = new Array<number>(this.constraints.names.length).fill(0);
    const letters: WrittenRow['letters'][number][] = [];
    const first = cells.at(columns.indexOf('candidate'));
    const named: ReturnType<typeof readCandidate> = conventions.plainNames
      ? { name: first }
      : readCandidate(first);
    const { name } = named;
    let { sign, numbering } = named;
    let overt = name.text;
    let frequency = conventions.tokens ? 1 : undefined;
    let holdsMarks = false;
    let fatal: WrittenRow['fatal'];
    for (let i = 0; i < cells.length; i++) {
      const text = cells.text(i);
      if (text === '') continue;
      const column = columns[i];
      if (typeof column === 'number') {
        const cell = this.cell(text);
        if (cell.error !== undefined) violations[column] = this.faultyCount(cells.at(i), cell, conventions);
        else if (cell.marks !== undefined) violations[column] = cell.marks;
        if (cell.error === undefined && cell.letter)
          letters.push({ ...cells.at(i), constraint: column, letter: cell.letter });
        if (cell.error === undefined && text.includes('!')) fatal = { ...fatal, [column]: detached(text) };
        holdsMarks ||= cell.error !== undefined || cell.marks !== undefined;
      } else if (column === 'overt') overt = cells.at(i).text || overt;
      else if (column === undefined) this.fault(cells.at(i), 'has no column: the header ends before it');
      else if (column !== 'candidate' && column !== 'aside') {
        const said = this.winnerMark(cells.at(i), column);
        if (typeof said === 'number') frequency = said;
        else sign = strongerSign(sign, said);
        if (column === 'margin') numbering ??= numberingIn(cells.at(i).text);
      }
    }
    const marked = sign !== undefined && sign.role !== 'bomb';
    if (sign?.role === 'hand' && frequency === 0 && !columns.includes('overt'))
      this.findings.push(
        syntax(sign.span, 'This candidate is marked as the winner, and its frequency is 0.'),
      );
    if (this.findings.length > faults) return undefined;
    return {
      span: name.span,
      candidate: { parse: detached(name.text), overt: detached(overt), violations },
      winner: marked || (frequency ?? 0) > 0,
      frequency,
      sign: sign && { ...sign, text: detached(sign.text) },
      label: detached(first.text),
      numbering: numbering && detached(numbering),
      letters,
      holdsMarks,
      fatal,
    };
  }

  /** Reads a cell that tells whether its row wins: a sign, or a frequency. */
  private winnerMark(cell: Token, column: 'margin' | 'winner' | 'freq'): CandidateSign | number | undefined {
    const sign = signIn(cell);
    if (sign || cell.text === '') return sign;
    if (column === 'freq') {
      const frequency = readFrequency(cell.text);
      return typeof frequency === 'number'
        ? frequency
        : void this.findings.push(syntax(cell.span, frequency));
    }
    if (column === 'margin')
      return isMargin(cell.text) ? undefined : this.fault(cell, 'is neither a label, such as a., nor a hand');
    const wins = readVerdict(cell.text);
    if (wins === undefined)
      this.fault(cell, 'does not say whether this row wins. Write 1 or ☞, or leave the cell empty');
    return wins ? { ...cell, role: 'hand' } : undefined;
  }

  private fault({ text, span }: Token, complaint: string): undefined {
    this.findings.push(syntax(span, `${quoted(text)} ${complaint}.`));
  }

  private faultyCount(
    { text, span }: Token,
    { error, negative }: { error: string; negative?: number },
    { penalties }: Conventions,
  ): number {
    if (negative === undefined) this.findings.push(syntax(span, error, ...recounting({ text, span })));
    else if (!penalties) {
      this.signFlips.push({ span, text: looksOf(text).replace('-', '') });
      this.findings.push(
        syntax(span, error, { title: 'Flip the signs of all negative counts', edits: this.signFlips }),
      );
    }
    return negative ?? 0;
  }
}

/** Some papers print a dash or a tick where there is no violation, and some people type x for a star. */
function recounting({ text, span }: Token): Fix[] {
  if (/^(-+|[✓✔√])$/.test(looksOf(text))) return [replacing(span, '', 'Empty the cell')];
  return /^[x×!]+$/i.test(text) ? [replacing(span, text.replace(/[^!]/g, '*'))] : [];
}

/** Copies a string. Rows are reused across versions of a file, and a mere slice would keep the whole old text in memory. */
function detached(text: string): string {
  return ` ${text}`.slice(1);
}
