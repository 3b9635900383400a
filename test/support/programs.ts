/** What a test needs of the machine. It is skipped without that, except in CI, which installs it all. */
import { spawnSync } from 'node:child_process';
import which from 'which';

function needed(found, name) {
  if (!found && process.env.OTLAB_NO_SKIP) throw new Error(`${name} is not installed.`);
  return found;
}

const printedBy = (name, ...args) => spawnSync(name, args, { encoding: 'utf8' }).stdout?.trim() ?? '';

/** The path of a peer program. */
export const program = (...names) =>
  needed(names.map((name) => which.sync(name, { nothrow: true })).find(Boolean), names[0]);

/** Whether there is a font of one of these families. */
export const hasFont = (...families) =>
  needed(
    families.some((family) => printedBy('fc-list', family) !== ''),
    `The font ${families[0]}`,
  );

/** Whether TeX has all these files, as a small installation does not. */
export const hasTex = (...files) =>
  files.every((file) => needed(printedBy('kpsewhich', file) !== '', `TeX's ${file}`));
