import type { Filter } from '../../grammar/filter';
import type { Segment } from '../features/segment';
import { correspondents, placesOf, type Link } from '../gen/links';

export interface Input {
  readonly morphemes: readonly (readonly Segment[])[];
  /** Which of them is the root. */
  readonly root: number;
  /** By segment: the digits of the subscript that refers to it. */
  readonly labels: readonly string[];
}

/** A segment of an output as it is typed. What is left out may be anything. */
export interface Sound {
  readonly segment: Segment;
  readonly opens?: boolean;
  /** The labels of its correspondents, run together; `INSERTED` for none. */
  readonly label?: string;
}

export type Output = readonly Sound[];

export const INSERTED = '0';

const labelOf = (places: readonly number[], { labels }: Input): string =>
  places.map((place) => labels[place]).join('') || INSERTED;

/** Accepts the readings of an output. Its state is how much of that has been written, and of the input read. */
export function parsesOf(output: Output, input: Input, linkOf: (symbol: string) => Link): Filter {
  const width = output.some(({ label }) => label) ? input.labels.length + 1 : 1;
  return {
    size: (output.length + 1) * width,
    next(state, symbol) {
      const { input: consumed, output: slot } = linkOf(symbol);
      const next = state + (consumed && width > 1 ? 1 : 0);
      if (!slot) return next;
      const sound = output[Math.floor(state / width)];
      if (sound?.segment !== slot.segment) return undefined;
      if (slot.position && sound.opens === !slot.position.opens) return undefined;
      return sound.label && sound.label !== labelOf(placesOf(slot, next % width), input)
        ? undefined
        : next + width;
    },
    accepts: (state) => state >= output.length * width,
  };
}

/** A reading as an output that leaves nothing open. */
export function outputOf(links: readonly Link[], input: Input): Output {
  return correspondents(links).map(({ slot, places }) => ({
    segment: slot.segment,
    opens: slot.position?.opens,
    label: labelOf(places, input),
  }));
}

const subscript = (digits: string): string => digits.replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);

export function spelled(output: Output): string {
  return output
    .map(
      ({ segment, opens, label = '' }, i) =>
        `${opens && i > 0 ? '.' : ''}${segment.name}${label && subscript(label)}`,
    )
    .join('');
}
