import { Lazy } from '../service';

/** About how many characters of a long list are stringified at once. That is much faster than one call for each item. */
const BATCH = 30_000;

/**
 * An object as one line of JSON. A long list is turned into bytes bit by bit, so its items need not all be held. Nothing
 * is printed until all is done, since a refusal may still come.
 */
export function jsonLine(object: object): Buffer[] {
  const chunks = [Buffer.from('{')];
  const add = (text: string): void => void chunks.push(Buffer.from(text));
  Object.entries(object)
    .filter(([, value]) => value !== undefined)
    .forEach(([key, value], i) => {
      add(`${i > 0 ? ',' : ''}${JSON.stringify(key)}:`);
      if (!(value instanceof Lazy)) return add(JSON.stringify(value));
      let before = '';
      add('[');
      for (const batch of batchesOf(value)) {
        add(before + batch);
        before = ',';
      }
      add(']');
    });
  add('}\n');
  return chunks;
}

/** The items as text, without the list's brackets. The length of one batch sets the number of items in the next. */
function* batchesOf(items: Iterable<unknown>): Generator<string> {
  let batch: unknown[] = [];
  let size = 1;
  const written = (): string => JSON.stringify(batch).slice(1, -1);
  for (const item of items) {
    if (batch.push(item) < size) continue;
    const text = written();
    [batch, size] = [[], Math.ceil(size * Math.min(2, BATCH / text.length))];
    yield text;
  }
  if (batch.length > 0) yield written();
}
