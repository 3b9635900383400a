import which from 'which';

/** The path of a peer program. Its tests are skipped without it, except in CI, which installs them all. */
export function program(...names) {
  const path = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!path && process.env.OTLAB_NO_SKIP) throw new Error(`${names[0]} is not installed.`);
  return path;
}
