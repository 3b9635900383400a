import { LIMITS } from '../limits';
import { looksOf } from './lookalikes';

/** A number as people type it, or why it is none. A comma may stand for the decimal point. */
export function readNumber(text: string): number | 'ambiguous' | undefined {
  const plain = looksOf(text);
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+$/.test(plain)) return 'ambiguous';
  if (!/^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i.test(plain)) return undefined;
  const value = Number(plain.replace(',', '.'));
  return Number.isFinite(value) ? value + 0 : undefined;
}

export function isWeight(text: string): boolean {
  const value = readNumber(text);
  return typeof value === 'number' && Math.abs(value) <= LIMITS.weight;
}

export function ambiguousNumber(text: string): string {
  return `${text} could be ${text.replaceAll(',', '')} or ${text.replace(',', '.')}. Write it without the comma.`;
}

/** A frequency, or the message that says why the text is none. */
export function readFrequency(text: string): number | string {
  const value = readNumber(text);
  if (value === 'ambiguous') return ambiguousNumber(text);
  if (value === undefined) return `A frequency is a number, such as 12 or 0.25, and “${text}” is not.`;
  if (value > 1e15) return 'A frequency can be at most 10¹⁵.';
  return value < 0 ? 'A frequency cannot be negative.' : value;
}

/** Where semicolons separate the cells, the comma is decimal, and so a dot may group thousands. The message, if it may. */
export function dotOfThousands(text: string): string | undefined {
  if (!/^[1-9]\d{0,2}(\.\d{3})+$/.test(text)) return undefined;
  return `In a file with semicolons, ${text} could be ${text.replaceAll('.', '')} or ${text.replace('.', ',')}. Write it as one of those.`;
}
