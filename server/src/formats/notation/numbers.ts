import { LIMITS } from '../limits';
import { looksOf } from './lookalikes';

/** Reads a number, whose decimal point may be a comma. `1,200` is ambiguous, and text that is no number gives undefined. */
export function readNumber(text: string): number | 'ambiguous' | undefined {
  const plain = looksOf(text);
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+$/.test(plain)) return 'ambiguous';
  if (!/^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(plain)) return undefined;
  const value = Number(plain.replace(',', '.'));
  return Number.isFinite(value) ? value + 0 : undefined;
}

/** Like `readNumber`, but a number that is too large for a weight gives undefined. */
export function readWeight(text: string): number | 'ambiguous' | undefined {
  const value = readNumber(text);
  return typeof value === 'number' && Math.abs(value) > LIMITS.weight ? undefined : value;
}

export const isWeight = (text: string): boolean => typeof readWeight(text) === 'number';

export function ambiguousNumber(text: string): string {
  return `${text} could be ${text.replaceAll(',', '')} or ${text.replace(',', '.')}. Write it without the comma.`;
}

/** Reads a frequency, or returns an error message. */
export function readFrequency(text: string): number | string {
  const value = readNumber(text);
  if (value === 'ambiguous') return ambiguousNumber(text);
  if (value === undefined) return `A frequency is a number, such as 12 or 0.25, and “${text}” is not.`;
  if (value > 1e15) return 'A frequency can be at most 10¹⁵.';
  return value < 0 ? 'A frequency cannot be negative.' : value;
}

/** An error message if a number such as 1.200 is ambiguous. In a file with semicolons, the dot may group thousands. */
export function dotOfThousands(text: string): string | undefined {
  if (!/^[1-9]\d{0,2}(\.\d{3})+$/.test(text)) return undefined;
  return `In a file with semicolons, ${text} could be ${text.replaceAll('.', '')} or ${text.replace('.', ',')}. Write it as one of those.`;
}
