import { createContext } from 'preact';
import type { ExtensionApi } from '../../../server/src/protocol';

/** What a view can ask of where it is shown. A page on its own has no editor. */
export interface Host {
  readonly editor?: ExtensionApi;
  readonly save: (name: string, text: string) => void;
  /** A number that survives a reload, such as the slider's place. */
  readonly recall: (key: string) => number | undefined;
  readonly remember: (key: string, value: number) => void;
}

export const STANDALONE: Host = {
  save(name, text) {
    const link = Object.assign(document.createElement('a'), {
      download: name,
      href: URL.createObjectURL(new Blob([text])),
    });
    link.click();
    URL.revokeObjectURL(link.href);
  },
  recall: () => undefined,
  remember: () => undefined,
};

export const HostContext = createContext(STANDALONE);

/** Whether the result on the page is that of the files and options as they are now. */
export const IsCurrent = createContext(true);
