import { groupBy } from '../../engine/lists';
import { covers } from '../../engine/ot/partial-order';
import type { Common } from '../../engine/search/parsings';
import { plural } from '../../formats/text';
import type { Block } from '../../protocol';
import { condition } from '../wording';
import { text } from './blocks';
import { graphView, MOST_EDGES, type Drawing } from './graph';

/** Solid arrows hold in every fitting ranking. An either-or argument goes through an “or”, with dashed lines. */
export function hasseDiagram({ basis, necessary }: Common, names: readonly string[]): Drawing {
  const involved = [...new Set(basis.flatMap(({ w, l }) => [...w, ...l]))].sort((a, b) => a - b);
  const nodes = involved.map((c): Drawing['nodes'][number] => ({
    lines: [names[c]],
    shape: 'box',
    isName: true,
  }));
  const edges = covers(necessary, names.length).map(([higher, lower]): Drawing['edges'][number] => ({
    from: involved.indexOf(higher),
    to: involved.indexOf(lower),
  }));
  for (const { w, l } of basis.filter((argument) => argument.w.length > 1)) {
    const or = nodes.push({ lines: ['or'], shape: 'round', lit: true }) - 1;
    edges.push(
      ...w.map((c) => ({ from: involved.indexOf(c), to: or, dashed: true })),
      ...l.map((c) => ({ from: or, to: involved.indexOf(c), dashed: true })),
    );
  }
  return { title: 'Hasse diagram', nodes, edges };
}

export function hasseBlocks(found: Common, names: readonly string[]): Block[] {
  const hasse = hasseDiagram(found, names);
  if (hasse.edges.length <= MOST_EDGES) return hasse.edges.length > 0 ? [graphView(hasse)] : [];
  const size = `The Hasse diagram has ${plural(hasse.edges.length, 'line')}, too many to draw here.`;
  return [text(`${size} On the command line, -o writes it as DOT.`, 'quiet')];
}

/** “A above B and C; D or E above A”, with the arguments of the same W's as one. */
export function argumentsInWords({ basis }: Common, names: readonly string[]): string[] {
  return [...groupBy(basis, ({ w }) => w.join()).values()]
    .sort(([a], [b]) => a.w.length - b.w.length)
    .map((rows) => condition({ w: rows[0].w, l: rows.flatMap(({ l }) => l) }, names, Infinity));
}
