/** The build embeds these files as text. */
declare module '*.fsot' {
  const text: string;
  export default text;
}

/** The web build embeds this one as bytes. */
declare module 'highs/runtime' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
