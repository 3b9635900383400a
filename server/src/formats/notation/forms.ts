import { keyOf } from '../text';
import { looksOf } from './lookalikes';

export const EMPTY_FORM = '∅';

/** A gloss stands in quotes after white space. Inside a form, a quote is a stress mark or an ejective. */
export const GLOSS = String.raw`(?<=\s)(?:['‘’‚](?:(?!\s['‘])[^\t]){1,200}['’‘]|["“”„][^\t"“”]{1,200}["”“])`;
const FINAL_GLOSS = new RegExp(`${GLOSS}$`);

export function withoutGloss(form: string): string {
  return form.replace(FINAL_GLOSS, '').trimEnd();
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
