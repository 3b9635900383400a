/** “(12)”, “3.”, “4b)” or “Tableau 2.1:” at the start of a line. */
const NUMBER =
  /^(?:\((\d[\w.'′]*)\)|(\d+[a-z]?)[.)](?=\s|$)|(?:Tableau|Table|Example)\s+(\d+(?:\.\d+)*[a-z]?)\b[.:]?)/i;

export interface Caption {
  /** The number as it is typed, such as “(12)”. */
  readonly number?: string;
  /** The bare number, such as “12”, for citing. */
  readonly cited?: string;
  readonly text: string;
}

export function readCaption(line: string): Caption {
  const [number, ...bare] = NUMBER.exec(line) ?? [];
  return { number, cited: bare.find(Boolean), text: line.slice(number?.length).trim() };
}
