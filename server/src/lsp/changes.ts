import type { Connection, WorkspaceEdit } from 'vscode-languageserver';
import { Refusal } from '../engine/refusal';
import { startOf, type Edit } from '../formats/text';
import type { Applied, Change, EditRequest, NewFile } from '../protocol';
import { settingEdit } from '../service/features/settings';
import { TABLE_EDITS } from '../service/features/table-edits';
import { textEdits } from './convert';
import { sibling, type Workspace } from './workspace';

const OUT_OF_DATE = 'The file has changed since, so nothing was written. Try again.';

/** Changes the user's files through the client. Every edit names the version that it was made for. */
export class Changes {
  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
  ) {}

  /** Makes a change that a result offered. `version` is that of the buffer which the result came from. */
  apply(uri: string, version: number | null, change: Change): Promise<Applied> {
    return refusalsAsResults(async () => {
      if (change.kind === 'files') return { created: await this.create(uri, change.files) };
      const file = this.workspace.read(uri);
      if (file?.buffer.version !== version) throw new Refusal(OUT_OF_DATE);
      await this.edit(uri, [settingEdit(file.document, change.key, change.value)]);
      return {};
    });
  }

  editTable({ uri, edit, position, name }: EditRequest): Promise<Applied> {
    return refusalsAsResults(async () => {
      const file = this.workspace.read(uri);
      if (file?.source.format !== 'ot-tableau' || file.document.kind !== 'tableaux')
        throw new Refusal('This command works in a .tableau file.');
      const command = TABLE_EDITS.find(({ id }) => id === edit)!;
      if (command.prompt && name === undefined && this.workspace.hasPanel)
        return { ask: { title: command.title, prompt: command.prompt } };
      const { edits, files, cursor } = command.apply({
        sheet: file.document,
        file: file.source.name,
        position,
        name,
      });
      if (edits?.length) await this.edit(uri, edits);
      return { cursor, created: files && (await this.create(uri, files)) };
    });
  }

  private async edit(uri: string, edits: readonly Edit[]): Promise<void> {
    const buffer = this.workspace.open(uri)!;
    await this.send({
      documentChanges: [
        {
          textDocument: { uri: buffer.uri, version: buffer.version },
          edits: textEdits(edits, buffer.getText()),
        },
      ],
    });
  }

  /** Creates files beside another. Where a name is taken, it gets a number. */
  private async create(beside: string, files: readonly NewFile[]): Promise<string[]> {
    if (beside.startsWith('untitled:'))
      throw new Refusal('Save this file first, so that new files have a folder to go to.');
    const names = new Map<string, string>();
    for (const { name } of files) {
      let free = name;
      for (let n = 2; await this.workspace.exists(sibling(beside, free)); n++)
        free = name.replace(/(\.[^.]*)?$/, `-${n}$1`);
      names.set(name, free);
    }
    const created = files.map(({ name, text }) => ({
      uri: sibling(beside, names.get(name)!),
      text: text.replace(/\{\{(.*?)\}\}/g, (whole, other: string) => names.get(other) ?? whole),
    }));
    await this.send({
      documentChanges: created.flatMap(({ uri, text }) => [
        { kind: 'create' as const, uri, options: { overwrite: false } },
        { textDocument: { uri, version: null }, edits: textEdits([{ span: startOf(0), text }], '') },
      ]),
    });
    return created.map(({ uri }) => uri);
  }

  private async send(edit: WorkspaceEdit): Promise<void> {
    const { applied, failureReason } = await this.connection.workspace.applyEdit({ label: 'OT Lab', edit });
    if (!applied) throw new Refusal(failureReason ?? OUT_OF_DATE);
  }
}

async function refusalsAsResults(work: () => Promise<Applied>): Promise<Applied> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}
