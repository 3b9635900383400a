import { sum } from '../../engine/lists';
import { Refusal } from '../../engine/refusal';
import type { Printing } from './document';
import { writeHtml } from './html';
import { writeLatex } from './latex';
import { writeTypst } from './typst';

export interface Printer {
  readonly title: string;
  /** The file endings, of which the first is the default. */
  readonly endings: readonly string[];
  readonly write: (printing: Printing) => string | Promise<Uint8Array>;
  /** Whether the format is binary, and so can neither go to the terminal nor be included in a document. */
  readonly isBinary?: boolean;
}

/** The library that writes Word's files holds some 13 kB for each cell. */
const MOST_WORD_CELLS = 150_000;

async function writeWord(printing: Printing): Promise<Uint8Array> {
  const cells = sum(
    printing.items.map((item) =>
      item.kind === 'tableau' ? (item.rows.length + 1) * (item.columns.length + 1) : 0,
    ),
  );
  if (cells > MOST_WORD_CELLS)
    throw new Refusal(
      `These tableaux have ${cells.toLocaleString('en')} cells, and the limit for Word is ${MOST_WORD_CELLS.toLocaleString('en')}. Export fewer inputs, or choose LaTeX, Typst or HTML.`,
    );
  return (await import('./docx')).writeDocx(printing);
}

/** The formats in which people read tableaux. */
export const PRINTERS = {
  docx: { title: 'Word', endings: ['docx'], write: writeWord, isBinary: true },
  latex: { title: 'LaTeX', endings: ['tex', 'ltx'], write: writeLatex },
  typst: { title: 'Typst', endings: ['typ'], write: writeTypst },
  html: { title: 'HTML', endings: ['html', 'htm'], write: writeHtml },
} satisfies Record<string, Printer>;

export type PrinterId = keyof typeof PRINTERS;
