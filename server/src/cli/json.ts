import { Lazy } from '../service';

/** How many items of a long list are held at once. One call writes them much faster than a call for each. */
const BATCH = 500;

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
        add(before + JSON.stringify(batch).slice(1, -1));
        before = ',';
      }
      add(']');
    });
  add('}\n');
  return chunks;
}

function* batchesOf<T>(items: Iterable<T>): Generator<T[]> {
  let batch: T[] = [];
  for (const item of items) {
    if (batch.push(item) < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}
