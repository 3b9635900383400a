import type { Document } from '../../../formats/document';
import type { PasteRequest, PasteResult } from '../../../protocol';
import { pasteText } from './clipboard';
import { pasteParadigms } from './paradigms';
import { pasteTableaux } from './tableaux';

/** What a paste puts into a file. Undefined if the editor's own paste is right. */
export function paste(document: Document, request: PasteRequest): PasteResult | undefined {
  if (document.kind === 'paradigms') return pasteParadigms(document, request);
  return document.kind === 'tableaux' ? pasteTableaux(document, request) : pasteText(request);
}
