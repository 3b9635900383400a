import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type BuildOptions, type Metafile, type Plugin } from 'esbuild';

const common: BuildOptions = {
  bundle: true,
  minify: true,
  metafile: true,
  loader: { '.fsot': 'text', '.otdata': 'text', '.wasm': 'binary' },
  legalComments: 'none',
  logLevel: 'warning',
};
const node: BuildOptions = {
  ...common,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  outdir: 'dist',
  external: ['vscode'],
  supported: { 'dynamic-import': false },
  // HiGHS asks for its own URL, which a CommonJS bundle does not have.
  define: { 'import.meta.url': '__url' },
  banner: { js: '"use strict"; const __url = require("node:url").pathToFileURL(__filename).href;' },
};

/** Large libraries that few runs need, by the path that imports them. Node parses a whole bundle before it starts. */
const APART = [
  { name: 'highs', path: /^highs$/, source: 'highs' },
  { name: 'xlsx', path: /^\.\/xlsx$/, source: 'server/src/host/workbook/xlsx.ts' },
  { name: 'docx', path: /^\.\/docx$/, source: 'server/src/formats/print/docx.ts' },
  {
    name: 'encodings',
    path: /multi-byte\.encodings\.json$/,
    source: './node_modules/@exodus/bytes/fallback/multi-byte.encodings.json',
  },
];
const keepApart: Plugin = {
  name: 'keep-apart',
  setup(bundler) {
    for (const { name, path } of APART)
      bundler.onResolve({ filter: path }, () => ({ path: `./${name}`, external: true }));
  },
};

const web: BuildOptions = {
  ...common,
  platform: 'browser',
  target: 'es2023',
  outdir: 'dist/web',
  define: { 'import.meta.url': 'location.href' },
  external: ['vscode', 'node:*', 'worker_threads', 'os', 'child_process'],
};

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
