import type { CancellationToken, Connection, WorkspaceEdit } from 'vscode-languageserver';
import { Refusal } from '../engine/refusal';
import type { Document } from '../formats/document';
import { splitLines, startOf, type Edit } from '../formats/text';
import type { Applied, EditRequest, FileChange, NewFile } from '../protocol';
import { settingEdit } from '../formats/edits/settings';
import { NO_SUCH_FILE, TABLE_EDITS } from '../service';
import { textEdits } from './convert';
import { withProgress } from './progress';
import { sibling, type Workspace } from './workspace';
import type { Jobs } from '../host/jobs';
import type { Workers } from '../host/workers';
import { realigned } from '../formats/edits/grid';

const MOST_NAMESAKES = 1000;
const OUT_OF_DATE = 'The file has changed since, so nothing was written. Try again.';

/** Changes the user's files through the client. Every edit names the version that it was made for. */
export class FileChanges {
  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
    private readonly workers: Workers<Jobs>,
  ) {}

  /** Makes a change that a result offered. `version` is that of the buffer which the result came from. */
  apply(uri: string, version: number | null, change: FileChange): Promise<Applied> {
    return refusalsAsResults(async () => {
      const setting =
        change.kind === 'setting' ? change : change.kind === 'files' ? change.setting : undefined;
      const current = (): Document => {
        const file = this.workspace.read(uri);
        if (file?.buffer.version !== version) throw new Refusal(OUT_OF_DATE);
        return file.document;
      };
      if (change.kind === 'edits') await this.edit(uri, realigned(current(), change.edits));
      if (setting) current();
      const { created, named } = await this.create(uri, change.kind === 'files' ? change.files : []);
      if (setting) await this.edit(uri, [settingEdit(current(), setting.key, named(setting.value))]);
      return { created };
    });
  }

  /** A command may have to search a grammar, so it runs in a worker. */
  editTable({ uri, version: seen, ...request }: EditRequest, token: CancellationToken): Promise<Applied> {
    return refusalsAsResults(async () => {
      const { title, prompt } = TABLE_EDITS.find(({ id }) => id === request.edit)!;
      const version = this.workspace.open(uri)?.version;
      if (prompt && request.name === undefined && this.workspace.hasPanel) return { ask: { title, prompt } };
      const sources = await this.workspace.sources(uri);
      const { edits, files, cursor, show } = await withProgress(this.connection, title, token, (control) =>
        this.workers.run('editTable', [sources, request], control),
      );
      if (version === undefined || this.workspace.open(uri)?.version !== (seen ?? version))
        throw new Refusal(OUT_OF_DATE);
      if (edits?.length) await this.edit(uri, edits);
      return { cursor, show, created: files && (await this.create(uri, files)).created };
    });
  }

  private async edit(uri: string, edits: readonly Edit[]): Promise<void> {
    await this.send(this.workspace.editOf([{ uri, text: this.workspace.open(uri)!.getText(), edits }]));
  }

  /**
   * Creates files beside another. Where a name is taken by a file that differs, it gets a number.
   * @returns also a function that fills in, for each `{{name}}` in a text, the name that this file took.
   */
  private async create(
    beside: string,
    files: readonly NewFile[],
  ): Promise<{ created: string[]; named: (text: string) => string }> {
    const names = new Map<string, string>();
    const named = (text: string): string =>
      text.replace(/\{\{(.*?)\}\}/g, (whole, other: string) => names.get(other) ?? whole);
    const missing: NewFile[] = [];
    if (files.length > 0 && beside.startsWith('untitled:'))
      throw new Refusal('Save this file first, so that new files have a folder to go to.');
    // A file that names others comes after them, so that its text is known.
    for (const { name, text } of files.toSorted(
      (a, b) => Number(a.text.includes('{{')) - Number(b.text.includes('{{')),
    )) {
      for (let n = 1; !names.has(name); n++) {
        if (n > MOST_NAMESAKES) throw new Refusal(`${name} cannot be written in this folder.`);
        const tried = n > 1 ? name.replace(/(\.[^.]*)?$/, `-${n}$1`) : name;
        const old = await this.workspace.fetch(sibling(beside, tried), 'ot-peer');
        if ('error' in old && old.error === NO_SUCH_FILE) missing.push({ name: tried, text: named(text) });
        else if ('error' in old || splitLines(old.text).join('\n') !== splitLines(named(text)).join('\n'))
          continue;
        names.set(name, tried);
      }
    }
    if (missing.length > 0) {
      if (!this.workspace.client.workspace?.workspaceEdit?.resourceOperations?.includes('create'))
        throw new Refusal('This editor does not let a language server create files. Use the command otlab.');
      await this.send({
        documentChanges: missing.flatMap(({ name, text }) => [
          { kind: 'create' as const, uri: sibling(beside, name), options: { overwrite: false } },
          {
            textDocument: { uri: sibling(beside, name), version: null },
            edits: textEdits([{ span: startOf(0), text }], ''),
          },
        ]),
      });
    }
    return { created: files.map(({ name }) => sibling(beside, names.get(name)!)), named };
  }

  private async send(edit: WorkspaceEdit): Promise<void> {
    const { applied, failureReason } = await this.connection.workspace.applyEdit({ label: 'OT Lab', edit });
    if (!applied) throw new Refusal(failureReason ?? OUT_OF_DATE);
  }
}

export async function refusalsAsResults(work: () => Promise<Applied>): Promise<Applied> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}
