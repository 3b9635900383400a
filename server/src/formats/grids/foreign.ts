/** Files that hold tableaux for people, and that OT Lab does not read. */

const PASTE_INSTEAD = 'and paste it into a .tableau file in the editor.';

export const NO_LATEX = `OT Lab does not read LaTeX. Copy the table from a spreadsheet, a word processor or a web page, ${PASTE_INSTEAD}`;

const DOCUMENTS: readonly (readonly [ending: RegExp, what: string])[] = [
  [/\.(docx?|docm|dotx|rtf)$/i, 'Word documents'],
  [/\.(odt|pages)$/i, 'the documents of a word processor'],
  [/\.(pptx?|odp)$/i, 'slides'],
];

/** The start of a document or an environment, or a row of a tabular. */
const LATEX = /^[^#|]*\\(documentclass\b|begin\s*\{)|^[^#|\t&]*&[^|\t]*\\\\(\s*\\\w+)*\s*$/;

export const isLatex = (lines: readonly string[]): boolean =>
  lines.some((line) => line.includes('\\') && LATEX.test(line));

/** The message for a file whose ending shows a format that is not read. */
export function refusalByName(name: string): string | undefined {
  if (/\.(xls|ods|numbers)$/i.test(name)) return 'Save this spreadsheet as .xlsx or as CSV first.';
  if (/\.pdf$/i.test(name))
    return `OT Lab does not read PDF. Copy the table from the document that it was made from, ${PASTE_INSTEAD}`;
  const [, what] = DOCUMENTS.find(([ending]) => ending.test(name)) ?? [];
  return what && `OT Lab does not read ${what}. Copy the table there, ${PASTE_INSTEAD}`;
}
