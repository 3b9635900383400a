import { randomUUID } from 'node:crypto';
import { constants, fstatSync, type BigIntStats } from 'node:fs';
import { access, open, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { Refusal } from '../engine/refusal';
import { readBytes } from '../host/node';

const statOf = (path: string): Promise<BigIntStats | undefined> =>
  stat(path, { bigint: true }).catch(() => undefined);

/**
 * A key that is the same for all the names of one file: hard links, symbolic links, and any letter case that the disk
 * ignores.
 */
const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

const MOST_LINKS = 40;

/** Where a path leads, whether or not a file is there yet. */
export async function destinationOf(path: string): Promise<string> {
  let place = path;
  for (let links = 0; links < MOST_LINKS; links++) {
    const folder = await realpath(dirname(place)).catch(() => resolve(dirname(place)));
    const next = await readlink((place = join(folder, basename(place)))).catch(() => undefined);
    if (next === undefined) break;
    place = resolve(folder, next);
  }
  return place;
}

const REASONS: Record<string, string | undefined> = {
  ENOENT: 'there is no such folder.',
  ENOTDIR: 'there is no such folder.',
  ENOSPC: 'the disk is full.',
  EISDIR: 'it is a folder.',
  EACCES: 'it is read-only, or its folder is.',
};

export function unwritable(name: string, error: unknown): Refusal {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new Refusal(`${name}: It cannot be written: ${REASONS[code] ?? message}`);
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Keeps Ctrl+C and its like from ending the process, until the function that it returns is called. So no draft is left behind. */
function holdSignals(): () => void {
  let held: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => void (held = signal);
  for (const signal of STOP_SIGNALS) process.on(signal, hold);
  return () => {
    for (const signal of STOP_SIGNALS) process.off(signal, hold);
    if (held) process.kill(process.pid, held);
  };
}

/** The one way that a run reads and writes files. It never replaces one that it has read. */
export class Disk {
  private readonly kept = new Map<string, string>();

  /** A file's bytes, or why there are none. */
  async read(path: string): Promise<Uint8Array | string> {
    await this.keep(path);
    return readBytes(path);
  }

  /** Records a file as an input of the run, so that it is never overwritten. */
  async keep(path: string): Promise<void> {
    const found = await statOf(path);
    if (found?.isFile()) this.kept.set(identityOf(found), path);
  }

  /** Refuses output paths that lead to an input file, or two that lead to the same file. */
  async check(...paths: readonly string[]): Promise<void> {
    const places = new Set<string>();
    for (const path of paths) {
      if (/(^|[/\\])$/.test(path)) throw new Refusal(`“${path}” is no name for a file.`);
      const found = await statOf(path);
      const source = found && this.kept.get(identityOf(found));
      if (source)
        throw new Refusal(`${path}: The result would overwrite ${source}, a file that it comes from.`);
      if (found && !found.isFile()) continue;
      const place = found ? identityOf(found) : await destinationOf(path);
      if (places.has(place)) throw new Refusal(`${path}: Two results cannot go into one file.`);
      places.add(place);
    }
  }

  /** Writes a file whole or not at all. An existing file keeps its mode, and a link to it stays a link. */
  async write(path: string, content: string | Uint8Array): Promise<void> {
    await this.check(path);
    const old = await statOf(path);
    const target = await destinationOf(path);
    const draft = join(dirname(target), `.otlab-${randomUUID()}.tmp`);
    let release: (() => void) | undefined;
    try {
      // Standard output may be a file that is being added to. A device or a pipe holds nothing to lose.
      if (old && identityOf(old) === identityOf(fstatSync(1, { bigint: true })))
        return void process.stdout.write(content);
      if (old && !old.isFile()) return await writeFile(path, content);
      if (old) await access(target, constants.W_OK);
      release = holdSignals();
      const file = await open(draft, 'wx', old && 0o600);
      try {
        await file.writeFile(content);
        await file.sync();
        if (old) {
          await file.chown(Number(old.uid), Number(old.gid)).catch(() => undefined);
          await file.chmod(Number(old.mode) & 0o7777);
        }
      } finally {
        await file.close();
      }
      await rename(draft, target);
    } catch (error) {
      await rm(draft, { force: true }).catch(() => undefined);
      throw unwritable(path, error);
    } finally {
      release?.();
    }
  }
}
