import { range, groupBy } from '../lists';
import { covers } from '../ot/partial-order';
import type { Typology } from './rankings';

/** One of the possible winners of an input. */
export type Output = readonly [input: number, option: number];

export type Implication = readonly [premise: Output, consequence: Output];

/** The t-order (Anttila and Andrus 2006): every language with the one output has the other. Inputs with only one possible output are left out. */
export function implications({ options, languages }: Typology): Implication[] {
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
        inputs.map((other): Implication => [
          [input, option],
          [other, sample[other]],
        ]),
      );
  });
}

/** The t-order as a graph. Outputs that imply each other are one node, and edges that follow from others are left out. */
export function tOrderOf(
  outputs: readonly Output[],
  implied: readonly Implication[],
): { nodes: Output[][]; edges: (readonly [from: number, to: number])[] } {
  const numbers = new Map(outputs.map((output, i) => [output.join(), i]));
  const pairs = implied.map(([from, to]) => [numbers.get(from.join())!, numbers.get(to.join())!] as const);
  const holds = new Set(pairs.map((pair) => pair.join()));
  const leader = range(outputs.length);
  for (const [from, to] of pairs) if (holds.has(`${to},${from}`)) leader[from] = Math.min(leader[from], to);
  const involved = [...new Set(pairs.flat())].sort((a, b) => a - b);
  const groups = [...groupBy(involved, (i) => leader[i])];
  const nodeOf = new Map(groups.map(([first], node) => [first, node]));
  const strict = pairs
    .filter(([from, to]) => from !== to && leader[from] === from && leader[to] === to)
    .map(([from, to]) => [nodeOf.get(from)!, nodeOf.get(to)!] as const);
  return {
    nodes: groups.map(([, members]) => members.map((i) => outputs[i])),
    edges: covers(strict, groups.length),
  };
}
