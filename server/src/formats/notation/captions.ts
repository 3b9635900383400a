/** “(12)”, “3.”, “4b)” or “Tableau 2.1:” at the start of a line. */
const NUMBER =
  /^(?:\((\d[\w.'′]*)\)|(\d+[a-z]?)[.)](?=\s|$)|(?:Tableau|Table|Example)\s+(\d+(?:\.\d+)*[a-z]?)\b[.:]?)/i;

export interface Caption {
  /** As it is typed. */
  readonly number?: string;
  /** The number alone, by which it is cited. */
  readonly cited?: string;
  readonly text: string;
}

export function readCaption(line: string): Caption {
  const [number, ...bare] = NUMBER.exec(line) ?? [];
  return { number, cited: bare.find(Boolean), text: line.slice(number?.length).trim() };
}
