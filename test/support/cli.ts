import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './files';

export const CLI = join(root, 'dist/cli.js');

/** Runs the built command. A string is split at spaces. */
export function otlab(args, options = {}) {
  const list = typeof args === 'string' ? args.split(' ') : args;
  return spawnSync(process.execPath, [CLI, ...list], {
    cwd: root,
    encoding: 'utf8',
    maxBuffer: 1e9,
    ...options,
  });
}
