/** The build embeds these files as text. */
declare module '*.fsot' {
  const text: string;
  export default text;
}

declare module '*.otdata' {
  const text: string;
  export default text;
}

/** The web build embeds this one as bytes. */
declare module 'highs/runtime' {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** The part of saxen that we use. It has no types of its own. */
declare module 'saxen' {
  type Decode = (text: string) => string;
  export class Parser {
    on(
      event: 'openTag',
      listener: (name: string, attributes: () => Record<string, string>, decode: Decode) => void,
    ): void;
    on(event: 'closeTag' | 'text', listener: (text: string, decode: Decode) => void): void;
    parse(xml: string): void;
  }
}
