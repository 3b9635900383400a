// What Praat 6.3's backslashTrigraphsToUnicode$ gives for each pair of characters after a backslash.
import table from './praat-trigraphs.json';

const TRIGRAPHS = new Map(Object.entries(table));

/** A name as Praat draws it: N\s{O}C\s{ODA} is NOCODA, and k\sw is kə. */
export function fromPraat(name: string): string {
  if (!name.includes('\\')) return name;
  return name
    .replace(/\\s\{([^{}]*)\}/g, '$1')
    .replace(/\\([^\\]{2})/g, (whole, pair: string) => TRIGRAPHS.get(pair) ?? whole)
    .trim();
}

/** A name with its backslashes spelt so that Praat takes none for a trigraph. */
export function toPraat(name: string): string {
  return fromPraat(name) === name ? name : name.replaceAll('\\', '\\bs');
}
