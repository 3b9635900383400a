import { TextDocuments, type Connection } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI, Utils } from 'vscode-uri';
import { Refusal } from '../engine/refusal';
import { formatOfName, FORMATS, type Document, type FormatId } from '../formats/document';
import { gather, sourceFrom } from '../host/gather';
import type { Threads } from '../host/workers';
import type { Requests } from '../protocol';
import { documentOf, type Fetched, type Source, type Sources } from '../service/sources';

/** What the server needs from where it runs. */
export interface Platform {
  readonly threads: Threads;
  /** Reads a `file:` URI, where there is a disk. Everything else is asked of the client. */
  readonly readBytes?: (path: string) => Promise<Uint8Array | string>;
}

/** One spelling for each URI, since clients escape them differently. */
export const canonical = (uri: string): string => URI.parse(uri).toString();

export function sibling(uri: string, path: string): string {
  const base = URI.parse(uri);
  return (
    /^[a-z]:\//i.test(path) ? base.with({ path: `/${path}` }) : Utils.resolvePath(Utils.dirname(base), path)
  ).toString();
}

/** The files as the user sees them: an open one by its buffer, saved or not, and any other by its bytes. */
export class Workspace {
  readonly documents = new TextDocuments(TextDocument);
  /** Whether the client is ours, with the panel. */
  hasPanel = false;

  constructor(
    private readonly connection: Connection,
    readonly platform: Platform,
  ) {
    this.documents.listen(connection);
  }

  open(uri: string): TextDocument | undefined {
    return (
      this.documents.get(uri) ?? this.documents.all().find((each) => canonical(each.uri) === canonical(uri))
    );
  }

  sourceOf(buffer: TextDocument): Source {
    const name = nameOf(buffer.uri);
    const format = FORMATS.find(({ id }) => id === buffer.languageId)?.id ?? formatOfName(name);
    return { name, format, text: buffer.getText() };
  }

  /** An open file and its parse. */
  read(uri: string): { buffer: TextDocument; source: Source; document: Document } | undefined {
    const buffer = this.open(uri);
    const source = buffer && this.sourceOf(buffer);
    return source && { buffer, source, document: documentOf(source) };
  }

  async fetch(uri: string, format: FormatId, sheet?: string): Promise<Fetched> {
    const name = nameOf(uri);
    const content = this.open(uri)?.getText() ?? (await this.bytes(uri));
    if (typeof content === 'object' && 'error' in content) return { name, ...content };
    return typeof content === 'string'
      ? { name, format, text: content }
      : sourceFrom(name, format, content, { sheet });
  }

  /** A file with all that it leads to. `uris` grows by each file that was looked for. */
  async sources(uri: string, uris: string[] = [], call?: Parameters<typeof gather>[2]): Promise<Sources> {
    uris.push(uri);
    const main =
      this.read(uri)?.source ??
      (await this.fetch(uri, formatOfName(uri), call?.options.sheet as string | undefined));
    if ('error' in main) throw new Refusal(`${main.name}: ${main.error}`);
    const beside = (path: string, format: FormatId): Promise<Fetched> =>
      this.fetch(uris[uris.push(sibling(uri, path)) - 1], format);
    return gather(main, { linked: beside, given: beside }, call);
  }

  async exists(uri: string): Promise<boolean> {
    return this.open(uri) !== undefined || !('error' in (await this.bytes(uri)));
  }

  private async bytes(uri: string): Promise<Uint8Array | { error: string }> {
    const { scheme, fsPath } = URI.parse(uri);
    if (scheme === 'file' && this.platform.readBytes) {
      const bytes = await this.platform.readBytes(fsPath);
      return typeof bytes === 'string' ? { error: bytes } : bytes;
    }
    if (scheme === 'untitled')
      return { error: 'Save this file first, so that the files beside it can be found.' };
    const encoded = this.hasPanel
      ? await this.connection.sendRequest<Requests['otlab/readFile']['result']>('otlab/readFile', { uri })
      : null;
    return encoded === null
      ? { error: 'There is no such file.' }
      : Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
  }
}

function nameOf(uri: string): string {
  return Utils.basename(URI.parse(uri));
}
