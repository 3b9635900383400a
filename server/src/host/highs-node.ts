import type { InitOptions } from 'highs';

/** Under Node, HiGHS finds highs.wasm beside the running script, where the build puts it. */
export const runtime: InitOptions = {};
