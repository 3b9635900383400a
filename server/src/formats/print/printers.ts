import type { Printing } from './document';
import { writeHtml } from './html';
import { writeLatex } from './latex';
import { writeTypst } from './typst';

export interface Printer {
  readonly title: string;
  /** The first is the one that we give a file. */
  readonly endings: readonly string[];
  readonly write: (printing: Printing) => string | Promise<Uint8Array>;
  /** Whether it is no text, and so can neither be printed nor included. */
  readonly isBinary?: boolean;
}

/** The formats in which people read tableaux. */
export const PRINTERS = {
  docx: {
    title: 'Word',
    endings: ['docx'],
    write: async (printing) => (await import('./docx')).writeDocx(printing),
    isBinary: true,
  },
  latex: { title: 'LaTeX', endings: ['tex', 'ltx'], write: writeLatex },
  typst: { title: 'Typst', endings: ['typ'], write: writeTypst },
  html: { title: 'HTML', endings: ['html', 'htm'], write: writeHtml },
} satisfies Record<string, Printer>;

export type PrinterId = keyof typeof PRINTERS;
