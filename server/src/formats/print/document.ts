import type { PaperItem } from '../../protocol';

/** What the typeset formats are given. */
export interface Printing {
  readonly items: readonly PaperItem[];
  /** The file's name without its ending, for the title and the labels. */
  readonly stem: string;
  /** Whether it is to be included in another document. */
  readonly isFragment?: boolean;
}

/** The phase in which a printer goes through the items. */
export const WRITING = 'Writing the tableaux';
