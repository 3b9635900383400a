/** The build embeds these files as text. */
declare module '*.fsot' {
  const text: string;
  export default text;
}
