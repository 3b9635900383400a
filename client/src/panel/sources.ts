import { RelativePattern, Uri, workspace, type Disposable, type TextDocument } from 'vscode';
import { isWithin } from '../../../server/src/formats/paths';
import { moved, type Moves } from './moves';

/** Follows the files that a result comes from: their edits, their changes on disk, and their moves. */
export class SourceWatcher implements Disposable {
  private uris: readonly string[];
  private folders = new Map<string, Disposable>();
  private readonly subscriptions: Disposable[];

  constructor(
    main: string,
    private readonly onTouch: () => void,
    onMove: (moves: Moves) => void,
  ) {
    this.uris = [Uri.parse(main).toString()];
    const touched = ({ uri }: TextDocument): unknown => this.includes(uri) && onTouch();
    const moveBy = (moves: Moves): void => {
      const old = this.uris;
      this.uris = old.map((uri) => moved(uri, moves));
      if (this.uris.some((uri, i) => uri !== old[i])) onMove(moves);
    };
    this.subscriptions = [
      workspace.onDidChangeTextDocument(
        ({ document, contentChanges }) => contentChanges.length > 0 && touched(document),
      ),
      // A buffer has other versions than the file on disk, and closing one may discard its edits.
      workspace.onDidOpenTextDocument((document) => document.uri.toString() === this.uris[0] && onTouch()),
      workspace.onDidCloseTextDocument(touched),
      workspace.onDidRenameFiles(({ files }) => moveBy(files)),
      // An untitled file that is saved comes back as another document with the same text.
      workspace.onDidSaveTextDocument((saved) => {
        const untitled = workspace.textDocuments.find(
          (each) => each.isUntitled && each.uri.toString() === this.uris[0],
        );
        if (untitled?.getText().trimEnd() === saved.getText().trimEnd())
          moveBy([{ oldUri: untitled.uri, newUri: saved.uri }]);
      }),
    ];
  }

  includes(uri: Uri): boolean {
    return this.uris.includes(uri.toString());
  }

  /** A watcher takes a moment to start, so those that are still wanted stay. */
  watch(uris: readonly string[], folders: readonly string[]): void {
    this.uris = uris.map((uri) => Uri.parse(uri).toString());
    const old = this.folders;
    this.folders = new Map(folders.map((folder) => [folder, old.get(folder) ?? this.watcherOf(folder)]));
    for (const [folder, watcher] of old) if (!this.folders.has(folder)) watcher.dispose();
  }

  dispose(): void {
    for (const each of [...this.subscriptions, ...this.folders.values()]) each.dispose();
  }

  private watcherOf(folder: string): Disposable {
    const watcher = workspace.createFileSystemWatcher(new RelativePattern(Uri.parse(folder), '*'));
    const isOnDisk = (uri: string): boolean =>
      !workspace.textDocuments.some((open) => open.uri.toString() === uri);
    const onDisk = (changed: Uri): unknown =>
      this.uris.some((uri) => isWithin(uri, changed.toString()) && isOnDisk(uri)) && this.onTouch();
    for (const listen of [watcher.onDidCreate, watcher.onDidDelete]) listen(onDisk);
    watcher.onDidChange((changed) => this.includes(changed) && onDisk(changed));
    return watcher;
  }
}
