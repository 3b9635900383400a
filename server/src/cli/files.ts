import { dirname, isAbsolute, join } from 'node:path';
import { Refusal } from '../engine/refusal';
import { formatOfName, type FormatId } from '../formats/document';
import { STRESS_GRAMMAR_TEXT } from '../formats/fsot/built-in';
import { gather, sourceFrom } from '../host/gather';
import type { Options } from '../protocol';
import type { Analysis, Fetched, Sources } from '../service';
import { Disk } from './disk';

/** A setting's path is relative to its file, and a flag's to the current folder. */
export async function readSources(
  file: string | undefined,
  analysis: Analysis,
  options: Options,
  disk: Disk,
  encoding?: string,
): Promise<Sources> {
  const fetch = async (name: string, format: FormatId): Promise<Fetched> => {
    const bytes = await disk.read(name);
    const sheet = name === file ? (options.sheet as string | undefined) : undefined;
    return typeof bytes === 'string'
      ? { name, error: bytes }
      : sourceFrom(name, format, bytes, { encoding, sheet });
  };
  const path = file ?? 'stress.fsot';
  const main: Fetched = file
    ? await fetch(path, formatFor(path, analysis))
    : { name: path, format: 'ot-grammar', text: STRESS_GRAMMAR_TEXT };
  if ('error' in main) throw new Refusal(`${path}: ${main.error}`);
  const linked = (name: string, format: FormatId): Promise<Fetched> =>
    fetch(isAbsolute(name) ? name : join(dirname(path), name), format);
  return gather(main, { given: fetch, linked }, { analysis, options });
}

/** A file's format by its name. For an analysis that takes only paradigms, a sheet of any name is read as paradigms. */
function formatFor(path: string, { kinds }: Analysis): FormatId {
  const format = formatOfName(path);
  return format === 'ot-peer' && kinds.join() === 'paradigms' ? 'ot-paradigm' : format;
}
