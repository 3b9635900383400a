import { range } from '../lists';
import type { Typology } from './rankings';

export type Outcome = readonly [input: number, option: number];

/** The t-order (Anttila and Andrus 2006): every language with the one output has the other. Inputs with only one possible output are left out. */
export function implications({ options, languages }: Typology): (readonly [Outcome, Outcome])[] {
  const varying = range(options.length).filter((input) =>
    languages.some((language) => language[input] !== languages[0][input]),
  );
  return varying.flatMap((input) => {
    const implied = new Map<number, { sample: readonly number[]; inputs: number[] }>();
    for (const language of languages) {
      const entry = implied.get(language[input]);
      if (!entry)
        implied.set(language[input], {
          sample: language,
          inputs: varying.filter((other) => other !== input),
        });
      else if (entry.inputs.some((other) => language[other] !== entry.sample[other]))
        entry.inputs = entry.inputs.filter((other) => language[other] === entry.sample[other]);
    }
    return [...implied]
      .sort(([a], [b]) => a - b)
      .flatMap(([option, { sample, inputs }]) =>
        inputs.map(
          (other) =>
            [
              [input, option],
              [other, sample[other]],
            ] as const,
        ),
      );
  });
}
