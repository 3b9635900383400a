/** Which parse of an output is the most faithful. That is the one that a typed form stands for. */
import { cached, sum } from '../lists';
import { differences, type Segment } from './features/segment';
import { changeCost, gapCost } from './forms/align';
import { soundsOf, type Form } from './forms/form';
import type { Operations } from './gen/layer';
import { isGap, operationsIn, type Link } from './forms/links';

/** @param margin how many consonants the onset or coda has before the link. */
export type Measure = (link: Link, margin: number) => number | boolean;

const featuresChanged: Measure = ({ output }) =>
  sum(output?.sources.map(({ segment }) => differences(segment, output.segment).length) ?? []);
const lacksOnset: Measure = ({ output }) => output?.position?.role === 'nucleus' && output.position.opens;
const widensMargin: Measure = ({ output }, margin) =>
  margin === 1 && output?.position?.role !== 'nucleus' && output?.position?.opens === false;
const isCoda: Measure = ({ output }) => output?.position?.role === 'coda';

/** What counts against a parse, the worst first. */
export const TIE_BREAKERS: readonly Measure[] = [
  operationsIn,
  isGap,
  featuresChanged,
  lacksOnset,
  widensMargin,
  isCoda,
];

/** What `align` charges for each thing that Gen may do to a segment. */
interface Prices {
  readonly number: number;
  readonly deletion: number;
  readonly insertion: number;
  /** By the number of the segment that it becomes. */
  readonly changes: number[];
  readonly segment: Segment;
}

/** Tells quickly of most parses that they are the most faithful ones of their outputs. */
export class FaithfulnessTest {
  private readonly prices = new Map<Segment, Prices>();
  private last: { input?: Form; prices: readonly Prices[] } = { prices: [] };
  /** Scratch space: by the length of a prefix of the output, the least cost of making it from a prefix of the input. */
  private row = new Float64Array(0);

  constructor(private readonly operations: Operations) {}

  /**
   * Whether no other way to pair a parse's segments with the input's does as well on the first three tie-breakers, even
   * if Gen minded no context. It is false where it cannot tell.
   */
  passes(links: readonly Link[], input: Form): boolean {
    if (this.operations.fuses || this.operations.swaps)
      return (
        sum(links.map(operationsIn)) <= 1 &&
        links.every(({ input: read, output }) => !read === !output && output?.fate !== 'fused')
      );
    if (this.last.input !== input)
      this.last = { input, prices: soundsOf(input).map(({ segment }) => this.pricesOf(segment)) };
    const from = this.last.prices;
    const to: Prices[] = [];
    const partners: number[] = [];
    let [own, read] = [0, 0];
    for (const link of links) {
      if (link.output) {
        const { segment } = link.output;
        const written = link.input?.segment === segment ? from[read] : this.pricesOf(segment);
        to.push(written);
        partners.push(link.input ? read : -1);
        own += link.input ? this.change(from[read], written) + 1 : written.insertion;
      } else if (link.input) own += from[read].deletion;
      if (link.input) read++;
    }
    // A parse that changes nothing pays just for its pairs.
    return own === to.length || this.leastCost(from, to, partners, own) === own;
  }

  /**
   * The edit distance, if that is no more than `most`. Each of the parse's own pairs costs 1 more, so the parse is the
   * cheapest only if nothing ties with it. Only a band is filled in, since each step off the diagonal takes a gap.
   */
  private leastCost(
    from: readonly Prices[],
    to: readonly Prices[],
    partners: number[],
    most: number,
  ): number {
    const longer = to.length - from.length;
    const slack = Math.floor((Math.floor(most / gapCost(true)) - Math.abs(longer)) / 2);
    const [behind, ahead] = [Math.min(0, longer) - slack, Math.max(0, longer) + slack];
    if (this.row.length <= to.length) this.row = new Float64Array(2 * to.length + 1);
    const { row } = this;
    row[0] = 0;
    for (let j = 1; j <= to.length; j++) row[j] = j <= ahead ? row[j - 1] + to[j - 1].insertion : Infinity;
    for (let i = 0; i < from.length; i++) {
      const first = Math.max(1, i + 1 + behind);
      let diagonal = row[first - 1];
      row[first - 1] += from[i].deletion;
      for (let j = first; j <= to.length && j <= i + 1 + ahead; j++) {
        const paired = diagonal + this.change(from[i], to[j - 1]) + (partners[j - 1] === i ? 1 : 0);
        diagonal = row[j];
        row[j] = Math.min(paired, diagonal + from[i].deletion, row[j - 1] + to[j - 1].insertion);
      }
    }
    return row[to.length];
  }

  private change(from: Prices, to: Prices): number {
    return (from.changes[to.number] ??= this.newChange(from.segment, to.segment));
  }

  private newChange(from: Segment, to: Segment): number {
    return changeCost(from, to, { changes: () => this.operations.targetsOf(from).includes(to) });
  }

  private pricesOf(segment: Segment): Prices {
    return this.prices.get(segment) ?? this.newPrices(segment);
  }

  private newPrices(segment: Segment): Prices {
    return cached(this.prices, segment, () => ({
      number: this.prices.size,
      deletion: gapCost(this.operations.deletes(segment)),
      insertion: gapCost(this.operations.inserts.includes(segment)),
      changes: [],
      segment,
    }));
  }
}
