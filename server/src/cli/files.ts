import { randomUUID } from 'node:crypto';
import { realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join } from 'node:path';
import { normalizeEncoding } from '@exodus/bytes/encoding.js';

import { Refusal } from '../engine/refusal';
import { formatOfName, type FormatId } from '../formats/document';
import { STRESS_GRAMMAR_TEXT } from '../formats/fsot/built-in';
import { gather, sourceFrom } from '../host/gather';
import { readBytes } from '../host/node';
import type { Options } from '../protocol';
import type { Analysis } from '../service/analysis';
import type { Fetched, Sources } from '../service/sources';

/** A setting's path is relative to its file, and a flag's to the current folder. */
export async function readSources(
  file: string | undefined,
  analysis: Analysis,
  options: Options,
  label = 'utf-8',
): Promise<Sources> {
  const encoding = normalizeEncoding(label);
  if (!encoding)
    throw new Refusal(
      `--encoding knows no ${label}. Some that it knows: utf-8, utf-16le, windows-1252, macintosh.`,
    );
  const fetch = async (name: string, format: FormatId): Promise<Fetched> => {
    const bytes = await readBytes(name);
    return typeof bytes === 'string'
      ? { name, error: bytes }
      : sourceFrom(name, format, bytes, { encoding, sheet: options.sheet as string | undefined });
  };
  const path = file ?? 'stress.fsot';
  const main: Fetched = file
    ? await fetch(path, formatOfName(path))
    : { name: path, format: 'ot-grammar', text: STRESS_GRAMMAR_TEXT };
  if ('error' in main) throw new Refusal(`${path}: ${main.error}`);
  return gather(
    main,
    {
      given: fetch,
      linked: (name, format) => fetch(isAbsolute(name) ? name : join(dirname(path), name), format),
    },
    { analysis, options },
  );
}

/** Writes a file whole or not at all, so that a failure leaves the old one as it was. */
export async function writeWhole(path: string, text: string): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const draft = `${target}.${randomUUID()}.tmp`;
  try {
    // What is no plain file, such as /dev/stdout, cannot be replaced, and holds nothing to lose.
    if (
      await stat(path).then(
        (found) => !found.isFile(),
        () => false,
      )
    )
      return await writeFile(path, text);
    await writeFile(draft, text, { flush: true });
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Refusal(
      `${path}: It cannot be written: ${code === 'ENOENT' ? 'there is no such folder.' : message}`,
    );
  }
}
