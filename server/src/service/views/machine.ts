import type { Lattice } from '../../engine/grammar/lattice';
import { countArcs, type Fst } from '../../engine/fst/machine';
import { groupBy, sum } from '../../engine/lists';
import { OTHER } from '../../formats/fsot/compile';
import { plural } from '../../formats/text';
import type { Block } from '../../protocol';
import { text } from './blocks';
import { graphView, MOST_EDGES, type Drawing } from './graph';

const MOST_SYMBOLS = 20;

const visible = (symbols: string): string => symbols.replaceAll(OTHER, '?').replaceAll(' ', '␣') || 'ε';

export const sizeInWords = (fst: Fst): string =>
  `${plural(fst.arcs.length, 'state')} and ${plural(countArcs(fst), 'arc')}`;

export function machineBlocks(title: string, fst: Fst): Block[] {
  const edges = fst.arcs.flatMap((arcs, from) =>
    [...groupBy(arcs, ({ to }) => to)].map(([to, parallel]) => {
      const labels = parallel.map(({ input, output }) =>
        input === output ? visible(input) : `${visible(input)}:${visible(output)}`,
      );
      const shown = labels.length > MOST_SYMBOLS ? labels.slice(0, MOST_SYMBOLS - 2) : labels;
      const more = shown === labels ? '' : ` and ${labels.length - shown.length} more`;
      return { from, to, label: shown.join(' ') + more };
    }),
  );
  if (edges.length > MOST_EDGES)
    return [text(`${title} has ${sizeInWords(fst)}, too many to draw.`, 'quiet')];
  const nodes = fst.final.map((isFinal, state): Drawing['nodes'][number] => ({
    lines: [String(state)],
    shape: isFinal ? 'double' : 'round',
    lit: state === 0,
  }));
  return [graphView({ title, direction: 'right', start: 0, nodes, edges })];
}

/** All the candidates of an input, with the winners lit. A stretch with no choice in it is drawn as one arrow. */
export function latticeBlocks(
  title: string,
  { paths }: Lattice,
  winners: readonly Lattice[],
  names: readonly string[],
  shown: readonly number[],
  labelOf: (symbol: string) => string,
): Block[] {
  const { end } = paths;
  const lit = new Set(winners.flatMap((group) => group.paths.edges));
  const edges = paths.edges.flatMap((edge) =>
    edge.spellings.map((symbols) => ({ ...edge, symbol: symbols.map(labelOf).join(''), lit: lit.has(edge) })),
  );
  const [leaving, entering] = [groupBy(edges, ({ from }) => from), groupBy(edges, ({ to }) => to)];
  const isJunction = (state: number): boolean =>
    state === 0 || state === end || leaving.get(state)!.length > 1 || entering.get(state)!.length > 1;
  const junctions = new Map(
    [...new Set([0, ...leaving.keys(), end])].filter(isJunction).map((state, node) => [state, node]),
  );
  const arrows = edges
    .filter(({ from }) => isJunction(from))
    .map((first) => {
      const run = [first];
      while (!isJunction(run.at(-1)!.to)) run.push(leaving.get(run.at(-1)!.to)![0]);
      const marks = shown.flatMap((c) => {
        const count = sum(run.map(({ weight }) => weight[c]));
        return count === 0 ? [] : [`${count > 1 ? `${count} ` : ''}${names[c]}`];
      });
      const symbols = run.map(({ symbol }) => symbol).join('');
      const label = visible(symbols.trim()) + (marks.length > 0 ? ` ⟨${marks.join(', ')}⟩` : '');
      return {
        from: junctions.get(first.from)!,
        to: junctions.get(run.at(-1)!.to)!,
        label: label === 'ε' ? undefined : label.replaceAll('␣', ' '),
        lit: first.lit,
      };
    });
  if (arrows.length > MOST_EDGES)
    return [
      text(`${title} has ${plural(edges.length, 'arc')}, too many to draw. Try a shorter input.`, 'quiet'),
    ];
  const onPath = new Set(arrows.filter((arrow) => arrow.lit).flatMap(({ from, to }) => [from, to]));
  const nodes = [...junctions].map(([state, node]): Drawing['nodes'][number] => ({
    lines: [state === 0 ? 'start' : ''],
    shape: state === end ? 'double' : 'round',
    lit: onPath.has(node),
  }));
  return [
    text(
      'Each path from the start is a candidate, and ⟨ ⟩ holds the marks that a stretch earns. The winning path is lit.',
      'quiet',
    ),
    graphView({ title, start: 0, nodes, edges: arrows }),
  ];
}
