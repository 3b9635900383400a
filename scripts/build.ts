import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type BuildOptions, type Metafile } from 'esbuild';
import { APART, keepApart, node, web } from './bundling';

const BUNDLES: BuildOptions[] = [
  {
    ...node,
    entryPoints: {
      extension: 'client/src/node-main.ts',
      server: 'server/src/lsp/node-main.ts',
      worker: 'server/src/host/worker.ts',
      cli: 'server/src/cli/main.ts',
      meter: 'server/src/cli/meter.ts',
    },
    plugins: [keepApart],
  },
  {
    ...node,
    loader: { '.json': 'copy' },
    entryPoints: Object.fromEntries(APART.map(({ name, source }) => [name, source])),
  },
  { ...web, entryPoints: { extension: 'client/src/browser-main.ts' }, format: 'cjs' },
  { ...web, entryPoints: { server: 'server/src/lsp/browser-main.ts', worker: 'server/src/host/worker.ts' } },
  { ...web, entryPoints: { webview: 'client/src/webview/main.tsx' }, outdir: 'dist' },
];

/** The licences of the packages that went into the bundles, which must travel with them. */
function notices(metafiles: readonly Metafile[]): string {
  const folders = metafiles.flatMap(({ inputs }) =>
    Object.keys(inputs).flatMap(
      (path) => /^(?=node_modules).*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
    ),
  );
  return [...new Set(folders)]
    .sort()
    .map((folder) => {
      const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<
        string,
        string
      >;
      const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
      return `${name} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
    })
    .join('\n\n----\n\n');
}

rmSync('dist', { recursive: true, force: true });
void Promise.all(BUNDLES.map((options) => build(options))).then((results) => {
  copyFileSync(require.resolve('highs/runtime'), 'dist/highs.wasm');
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices(results.map(({ metafile }) => metafile!)));
});
