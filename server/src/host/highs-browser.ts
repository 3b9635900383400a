import type { InitOptions } from 'highs';
import wasm from 'highs/runtime';

/** A worker that starts from a blob has no URL to fetch from, so the web bundle carries the module within it. */
export const runtime = {
  instantiateWasm: (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void =>
    void WebAssembly.instantiate(wasm, imports).then(({ instance }) => done(instance)),
} as InitOptions;
