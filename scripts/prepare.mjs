// npm runs this before it packs or installs the package from its sources. The build tools may not be there yet.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

/**
 * To fetch a git URL, npm runs `npm install` in a temporary clone, and hands its own --global down. That links the
 * clone into the global folder, so the package is then unpacked through the link and deleted with the clone.
 */
function unlinkTemporaryClone() {
  const { npm_config_global, npm_config_global_prefix, npm_package_name, _PACOTE_NO_PREPARE_ } = process.env;
  if (npm_config_global !== 'true' || !_PACOTE_NO_PREPARE_) return;
  const lib = process.platform === 'win32' ? '' : 'lib';
  const link = join(npm_config_global_prefix, lib, 'node_modules', npm_package_name);
  if (!lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (realpathSync(link) !== realpathSync('.')) return;
  unlinkSync(link);
  mkdirSync(link);
}

// The output goes to standard error, since `npm pack` prints its result on standard output.
const npm = (command) =>
  execSync(`npm ${command} --global=false --dry-run=false --json=false`, { stdio: ['ignore', 2, 2] });

if (!existsSync('node_modules/tsx'))
  npm('ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
npm('run --silent build');
unlinkTemporaryClone();
