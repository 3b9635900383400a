import { keyOf } from '../text';
import { looksOf } from './lookalikes';

export const EMPTY_FORM = '∅';

/** A gloss stands in quotes after white space. Inside a form, a quote is a stress mark or an ejective. */
export const GLOSS = String.raw`(?<=\s)(?:['‘’‚](?:(?!\s['‘])[^\t]){1,200}['’‘]|“(?:[^\t“”]|“[^\t“”]*”){1,200}”|["“”„][^\t"“”]{1,200}["”“])`;
/** A longer gloss is cut short. Each character may be two of the 200 that are read. */
const MOST_WRITTEN = 99;
const FINAL_GLOSS = new RegExp(`${GLOSS}$`);

export function withoutGloss(form: string): string {
  return form.replace(FINAL_GLOSS, '').trimEnd();
}

/** A gloss in the first kind of quotes that lets it be read back. */
export function writeGloss(gloss: string): string {
  const letters = [...gloss.replace(/\s+/g, ' ').trim()];
  const text =
    letters.length > MOST_WRITTEN ? `${letters.slice(0, MOST_WRITTEN).join('')}…` : letters.join('');
  const isRead = (quoted: string): boolean => withoutGloss(`a ${quoted}`) === 'a';
  return text && ([`‘${text}’`, `“${text}”`].find(isRead) ?? `“${text.replace(/[“”]/g, '"')}”`);
}

/** Whether a text stands between slashes, as an input does. */
export function isSlashed(text: string): boolean {
  return text.includes('/') && /^(?:\(\w+\)\s*|input:?\s*)?\/.+\/$/i.test(withoutGloss(text));
}

/** A form without its gloss and the slashes or brackets around it, and the empty form as nothing. */
export function bareForm(form: string): string {
  if (/^[\w.]*$/.test(form)) return form;
  const bare = withoutGloss(keyOf(form))
    .replace(/^(?:\(\w+\)\s*|input:?\s*)?\/(.*)\/$|^\[(.*)\]$/i, '$1$2')
    .trim();
  return bare === EMPTY_FORM ? '' : bare;
}

/** The same for all the ways to write one form. */
export function formKey(form: string): string {
  return looksOf(bareForm(form));
}
