/** Syllables as Gen builds them while no constraint is about onsets. A cluster is an onset only if it begins a word or follows a dot. */
import { range } from '../../lists';
import { isVowel, type Segment } from '../../phonology/features/segment';
import { firstOnset, syllableStarts } from '../../phonology/syllabify';
import { codesOf, type Parts, type Phones, type Starts } from './phones';

/** How far an onset has got: it has not begun, or it is the word's first. Higher numbers stand for the beginnings of clusters. */
export const [NO_ONSET, FIRST_ONSET] = [0, 1];

export class Onsets {
  private readonly isVowel: readonly boolean[];
  /** By state and consonant. */
  private readonly next: (number | undefined)[][] = [[], []];
  private readonly whole = new Set<number | undefined>();

  /** @param clusters left out where a constraint keeps all onsets inside a word simple. */
  constructor(
    readonly inventory: readonly Segment[],
    readonly clusters?: readonly Phones[],
  ) {
    this.isVowel = inventory.map(isVowel);
    const extended = (state: number, code: number): number =>
      (this.next[state][code] ??= this.next.push([]) - 1);
    for (const cluster of clusters ?? []) this.whole.add(codesOf(cluster).reduce(extended, NO_ONSET));
  }

  /** The onsets that some words show. */
  static of(
    inventory: readonly Segment[],
    words: readonly {
      readonly input?: Parts;
      readonly form?: { phones: Phones; dots?: readonly number[] };
    }[],
  ): Onsets {
    const clusters = words
      .flatMap(({ input = [], form }) => [
        input.join(''),
        ...(form ? [0, ...(form.dots ?? [])].map((start) => form.phones.slice(start)) : []),
      ])
      .map((rest) => String.fromCharCode(...firstOnset(codesOf(rest), (code) => isVowel(inventory[code]))));
    return new Onsets(
      inventory,
      clusters.filter(({ length }) => length > 1),
    );
  }

  vowelsIn(phones: Phones): number[] {
    return range(phones.length).filter((at) => this.isVowel[phones.charCodeAt(at)]);
  }

  startsIn(phones: Phones): Starts {
    return syllableStarts(this.vowelsIn(phones), (from, to) => this.isCluster(phones.slice(from, to)));
  }

  /** The places of the consonants that no division makes an onset. Those are the codas where constraints ban only codas. */
  codasIn(phones: Phones): number[] {
    const vowels = this.vowelsIn(phones);
    const ends = [...this.startsIn(phones).map(([first]) => first), phones.length];
    return vowels.flatMap((vowel, v) => range(ends[v] - vowel - 1).map((i) => vowel + 1 + i));
  }

  /** Whether a segment can be a coda, given the state before it and the segment after it, if there is one. */
  mayClose(state: number, segment: number, following: number): boolean {
    return state === NO_ONSET && !this.isVowel[segment] && !this.isVowel[following];
  }

  /** The state after a segment that is no coda. Nothing if it has to be one, or if its onset leads to no vowel. */
  after(state: number, segment: number, following: number): number | undefined {
    if (this.isVowel[segment]) return NO_ONSET;
    if (state === FIRST_ONSET) return following < this.isVowel.length ? state : undefined;
    const own = this.next[state][segment];
    if (this.isVowel[following]) return state === NO_ONSET || this.whole.has(own) ? NO_ONSET : undefined;
    return own !== undefined && this.next[own][following] !== undefined ? own : undefined;
  }

  private isCluster(phones: Phones): boolean {
    return this.whole.has(
      codesOf(phones).reduce<number | undefined>((state, code) => this.next[state!]?.[code], NO_ONSET),
    );
  }
}
