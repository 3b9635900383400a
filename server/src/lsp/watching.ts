import {
  DidChangeWatchedFilesNotification,
  WatchKind,
  type Connection,
  type Disposable,
} from 'vscode-languageserver';
import type { Workspace } from './workspace';

/** Asks the client to tell of changes to the files that open ones name, and to the folders on the way to them. */
export class Watching {
  private readonly registered = new Map<string, Promise<Disposable | undefined>>();

  constructor(
    private readonly connection: Connection,
    private readonly workspace: Workspace,
  ) {}

  watch(folders: readonly string[]): void {
    const support = this.workspace.client.workspace?.didChangeWatchedFiles;
    if (!support?.dynamicRegistration) return;
    // A client that cannot watch one folder watches all that it has open.
    const wanted = new Set(support.relativePatternSupport ? folders : folders.slice(0, 1).map(() => ''));
    for (const [folder, registration] of this.registered) {
      if (wanted.has(folder)) continue;
      this.registered.delete(folder);
      void registration.then((each) => each?.dispose());
    }
    for (const baseUri of [...wanted].filter((folder) => !this.registered.has(folder))) {
      const watchers = baseUri
        ? [{ globPattern: { baseUri, pattern: '*' } }]
        : [
            { globPattern: '**/*.{hierarchy,fsot}' },
            { globPattern: '**/*', kind: WatchKind.Create | WatchKind.Delete },
          ];
      this.registered.set(
        baseUri,
        this.connection.client
          .register(DidChangeWatchedFilesNotification.type, { watchers })
          .catch(() => undefined),
      );
    }
  }
}
