import { Lazy } from '../service';

/** About how many characters are gathered before they become bytes. */
const CHUNK = 1 << 16;

/**
 * An object as one line of JSON. A long list is turned into bytes bit by bit, so its items need not all be held. Nothing
 * is printed until all is done, since a refusal may still come.
 */
export function jsonLine(object: object): Buffer[] {
  const chunks: Buffer[] = [];
  let text = '';
  const add = (more: string): void => {
    if ((text += more).length < CHUNK) return;
    chunks.push(Buffer.from(text));
    text = '';
  };
  Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .forEach(([key, value], i) => {
      add(`${i > 0 ? ',' : ''}${JSON.stringify(key)}:`);
      if (!(value instanceof Lazy)) return add(JSON.stringify(value));
      let before = '[';
      for (const item of value) {
        add(before + JSON.stringify(item));
        before = ',';
      }
      add(before === '[' ? '[]' : ']');
    });
  return [Buffer.from('{'), ...chunks, Buffer.from(`${text}}\n`)];
}
