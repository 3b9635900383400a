import { sameViolations } from '../ot/model';

/** Lists of whole numbers, all of one length, numbered in the order in which they are met. */
export class ListTable {
  readonly lists: (readonly number[])[] = [];
  private readonly byHash = new Map<number, number>();

  /** A new list is copied, so the caller may write over it. */
  numberOf(list: readonly number[]): number {
    let hash = 0;
    for (let i = 0; i < list.length; i++) hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1) + list[i] + 1;
    // A map looks small integers up fastest.
    hash &= 2 ** 29 - 1;
    for (let known; (known = this.byHash.get(hash)) !== undefined; hash++)
      if (sameViolations(this.lists[known], list)) return known;
    this.byHash.set(hash, this.lists.length);
    return this.lists.push(list.slice()) - 1;
  }
}
