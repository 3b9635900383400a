import type { TableauView } from '../../protocol';

const SYLLABLE = /[LHS]([12]?)/g;
const MARKS: Readonly<Record<string, string>> = { '': '', 1: 'ˈ', 2: 'ˌ' };

/** A form of the stress grammar in a word's own letters: (L1 L) L as (ˈtʲu.ʈa)ja. Any other form stays as it is. */
export function inOwnLetters(form: string, letters: readonly string[]): string {
  if (form.match(SYLLABLE)?.length !== letters.length || /[^LHS12 ()/]/.test(form)) return form;
  let next = 0;
  return form.replaceAll(' ', '').replace(SYLLABLE, (_, stress: string, at: number, whole: string) => {
    const own = letters[next++];
    const needsDot = /[LHS12]/.test(whole[at - 1] ?? '') && !stress && own !== 'σ';
    return (needsDot ? '.' : MARKS[stress]) + own;
  });
}

/** A tableau with its input and its candidates written another way. */
export function respelled(view: TableauView, spell: (form: string) => string): TableauView {
  return {
    ...view,
    input: spell(view.input),
    rows: view.rows.map((row) => ({ ...row, form: spell(row.form) })),
  };
}
