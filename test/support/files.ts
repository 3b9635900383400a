import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const root = resolve(import.meta.dirname, '../..');
export const shared = resolve(root, '../shared');
export const hasShared = existsSync(shared);

export const read = (...path) => readFileSync(resolve(root, ...path), 'utf8');

/** The rows of a tab-separated file, by its header. */
export function readTsv(...path) {
  const [header, ...rows] = read(...path)
    .trim()
    .split('\n')
    .filter((line) => !line.startsWith('#'))
    .map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}

/** A folder with these files, which is removed after the test. Its name has a space and an accent. */
export function scratch(files = {}, prefix = 'ot lab é-') {
  const folder = mkdtempSync(join(tmpdir(), prefix));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
