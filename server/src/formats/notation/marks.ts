import { LIMITS } from '../limits';
import { ambiguousNumber, readNumber } from './numbers';
import { quoted } from '../text';

export type Letter = 'W' | 'L' | 'e';

/** A cell of a tableau. `marks` is missing where it holds no stars and no number. */
export type Cell =
  | { readonly marks?: number; readonly letter?: Letter; readonly error?: undefined }
  | { readonly error: string; readonly negative?: boolean };

const LETTERS: Record<string, Letter | undefined> = { w: 'W', l: 'L', e: 'e' };

export function readCell(text: string): Cell {
  const bare = text.replaceAll('!', '').trim();
  const after = LETTERS[bare.slice(-1).toLowerCase()];
  const letter = after ?? LETTERS[bare.slice(0, 1).toLowerCase()];
  const count = (after ? bare.slice(0, -1) : letter ? bare.slice(1) : bare).trim();
  if (count === '') return { letter };
  if (/^[*∗✱＊\s]+$/.test(count)) return { marks: count.replace(/\s/g, '').length, letter };
  const marks = readNumber(count);
  if (marks === 'ambiguous') return { error: ambiguousNumber(count) };
  if (marks === undefined)
    return {
      error: `${quoted(text)} is no count of violations. Write stars or a number, or leave the cell empty.`,
    };
  if (marks < 0)
    return {
      error: 'Violations are counted upward from zero, so a count cannot be negative.',
      negative: true,
    };
  if (marks > LIMITS.violations)
    return { error: `A cell holds at most ${LIMITS.violations.toLocaleString('en')} violations.` };
  return { marks, letter };
}

export function letterFor(winner: number, loser: number): Letter {
  return winner < loser ? 'W' : winner > loser ? 'L' : 'e';
}

/** Stars for a few whole marks, else the number. `fatalAfter` is the number of marks that survivors have. */
export function writeMarks(marks: number, fatalAfter?: number): string {
  if (!Number.isInteger(marks) || marks > 5) return `${marks}${fatalAfter === undefined ? '' : '!'}`;
  if (fatalAfter === undefined) return '*'.repeat(marks);
  const upToFatal = Math.floor(fatalAfter) + 1;
  return `${'*'.repeat(upToFatal)}!${'*'.repeat(marks - upToFatal)}`;
}

/** Whether a header cell is empty, stars or a number, and so cannot name a constraint. L2 and *L can. */
export function isNoName(text: string): boolean {
  return !readCell(text).error && !/^[a-z]\d*$/i.test(text) && !isStarredLetter(text);
}

/** In a header, *L or *e is a constraint, though in a row it would be a mark and a letter. */
export function isStarredLetter(text: string): boolean {
  return /^\*[a-z]$/i.test(text);
}
