import { FileType, Range, Uri, window, workspace, WorkspaceEdit, type ExtensionContext } from 'vscode';
import { splitLines } from '../../server/src/formats/text';
import { columnOf } from './columns';

const FOLDER = 'OT Lab examples';

/**
 * Opens a copy of an example, which the user can change and save. The copies are where the user can find them: in the
 * opened folder, or else in the home folder. Only a browser with no folder open has just the extension's storage.
 */
export async function openExample(
  context: ExtensionContext,
  home: Uri | undefined,
  name?: string,
): Promise<void> {
  const shipped = Uri.joinPath(context.extensionUri, 'examples');
  const paths = await filesUnder(shipped);
  const chosen =
    name ??
    (await window.showQuickPick(paths.filter((path) => !path.endsWith('.hierarchy')).sort(), {
      title: 'Open an Example',
    }));
  if (!chosen) return;
  const opened = workspace.workspaceFolders?.find(({ uri }) => workspace.fs.isWritableFileSystem(uri.scheme));
  const copies = Uri.joinPath(opened?.uri ?? home ?? context.globalStorageUri, FOLDER);
  const copied = new Set(await filesUnder(copies).catch(() => []));
  const copying = paths
    .filter((path) => !copied.has(path))
    .map(async (path) =>
      workspace.fs.writeFile(
        Uri.joinPath(copies, path),
        await workspace.fs.readFile(Uri.joinPath(shipped, path)),
      ),
    );
  await Promise.all(copying);
  const { document } = await window.showTextDocument(Uri.joinPath(copies, chosen), {
    viewColumn: columnOf(),
    preview: false,
  });
  if ((await originalOf(context, document.uri)) === splitLines(document.getText()).join('\n')) return;
  void window
    .showInformationMessage('You have changed this example.', 'Reset It')
    .then((answer) => answer && resetExample(context, document));
}

async function originalOf({ extensionUri }: ExtensionContext, { path }: Uri): Promise<string | undefined> {
  const [, name] = path.split(`/${FOLDER}/`);
  return name
    ? workspace.fs.readFile(Uri.joinPath(extensionUri, 'examples', name)).then(
        (bytes) => new TextDecoder().decode(bytes),
        () => undefined,
      )
    : undefined;
}

/** Puts an example's first text back, as an edit that can be undone. */
export async function resetExample(
  context: ExtensionContext,
  document = window.activeTextEditor?.document,
): Promise<void> {
  const original = document && (await originalOf(context, document.uri));
  if (original === undefined)
    return void window.showInformationMessage('This file is none of OT Lab’s examples.');
  const edit = new WorkspaceEdit();
  edit.replace(document!.uri, new Range(0, 0, document!.lineCount, 0), original);
  if (await workspace.applyEdit(edit)) await document!.save();
}

async function filesUnder(folder: Uri): Promise<string[]> {
  const entries = await workspace.fs.readDirectory(folder);
  const nested = entries.map(async ([name, type]) =>
    type === FileType.Directory
      ? (await filesUnder(Uri.joinPath(folder, name))).map((path) => `${name}/${path}`)
      : [name],
  );
  return (await Promise.all(nested)).flat();
}
