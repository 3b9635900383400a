import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import type { FormatId } from '../formats/document';
import type { Options } from '../protocol';
import type { Analysis } from '../service/analysis';
import { describeOptions } from '../service/options';
import { documentOf, LINKS, linksOf, type Fetched, type Source, type Sources } from '../service/sources';

/** How a host finds the files that a main file leads to. */
export interface Fetcher {
  /** A path in one of the main file's settings. */
  linked(path: string, format: FormatId): Promise<Fetched>;
  /** A path in an option. */
  given(path: string, format: FormatId): Promise<Fetched>;
}

/** A byte-order mark, if there is one, decides the encoding. */
export function decode(bytes: Uint8Array, encoding = 'utf-8'): string {
  return legacyHookDecode(bytes, encoding);
}

export async function gather(
  main: Source,
  fetcher: Fetcher,
  call?: { analysis: Analysis; options: Options },
): Promise<Sources> {
  const linked = linksOf(documentOf(main)).map(
    async ({ link, path }) =>
      [link, await fetcher.linked(path.text.replaceAll('\\', '/'), LINKS[link])] as const,
  );
  const given = (call ? describeOptions(call.analysis) : []).flatMap(({ key, file }) =>
    file
      ? [call!.options[key] ?? []]
          .flat()
          .map(async (path) => [String(path), await fetcher.given(String(path), file)] as const)
      : [],
  );
  return {
    main,
    linked: Object.fromEntries(await Promise.all(linked)),
    given: Object.fromEntries(await Promise.all(given)),
  };
}
