/** Between a candidate's links and its output as a form. */
import type { Filter } from '../../grammar/filter';
import { INSERTED, labelsOf, soundsOf, type Form, type Sound } from '../forms/form';
import { correspondents, placesOf, type Link } from './links';

const labelOf = (places: readonly number[], labels: readonly string[]): string =>
  places.map((place) => labels[place]).join('') || INSERTED;

/** Accepts the parses of an output. Its state is how much of the output has been written, and of the input read. */
export function parsesOf(output: Form, input: Form, linkOf: (symbol: string) => Link): Filter {
  const sounds = soundsOf(output);
  const labels = sounds.some(({ label }) => label) ? labelsOf(input) : [];
  const width = labels.length + 1;
  return {
    size: (sounds.length + 1) * width,
    next(state, symbol) {
      const { input: consumed, output: slot } = linkOf(symbol);
      const next = state + (consumed && width > 1 ? 1 : 0);
      if (!slot) return next;
      const sound = sounds[Math.floor(state / width)];
      if (sound?.segment !== slot.segment) return undefined;
      if (slot.position && sound.opens === !slot.position.opens) return undefined;
      return sound.label && sound.label !== labelOf(placesOf(slot, next % width), labels)
        ? undefined
        : next + width;
    },
    accepts: (state) => state >= sounds.length * width,
  };
}

/** The sounds of a candidate, with nothing left open. */
export function outputSounds(links: readonly Link[], input: Form): Sound[] {
  const labels = labelsOf(input);
  return correspondents(links).map(({ slot, places }) => ({
    segment: slot.segment,
    opens: slot.position?.opens,
    label: labelOf(places, labels),
  }));
}
