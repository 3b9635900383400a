import { FileType, Uri, ViewColumn, window, workspace, type ExtensionContext } from 'vscode';

/** Opens a copy of an example, which the user can change and save. An update of the extension leaves copies alone. */
export async function openExample(context: ExtensionContext, name?: string): Promise<void> {
  const shipped = Uri.joinPath(context.extensionUri, 'examples');
  const paths = await filesUnder(shipped);
  const chosen =
    name ??
    (await window.showQuickPick(paths.filter((path) => !path.endsWith('.hierarchy')).sort(), {
      title: 'Open an Example',
    }));
  if (!chosen) return;
  const copies = Uri.joinPath(context.globalStorageUri, 'examples');
  const copied = new Set(await filesUnder(copies).catch(() => []));
  for (const path of paths.filter((each) => !copied.has(each))) {
    await workspace.fs.writeFile(
      Uri.joinPath(copies, path),
      await workspace.fs.readFile(Uri.joinPath(shipped, path)),
    );
  }
  await window.showTextDocument(Uri.joinPath(copies, chosen), { viewColumn: ViewColumn.One });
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
