import dagre from '@dagrejs/dagre';
import { widthOf } from '../../formats/width';
import type { GraphNode, GraphView } from '../../protocol';
import type { Writes } from '../analysis';

export interface Drawing {
  readonly title: string;
  readonly direction?: 'down' | 'right';
  readonly nodes: readonly Pick<GraphNode, 'lines' | 'shape' | 'lit'>[];
  readonly edges: readonly {
    readonly from: number;
    readonly to: number;
    readonly label?: string;
    readonly dashed?: boolean;
    readonly lit?: boolean;
  }[];
}

/** Layout takes time that grows fast with the edges, and a larger picture could not be read anyway. */
export const MOST_EDGES = 300;

// The page draws labels at 13 pixels.
const COLUMN = 7.6;
const LINE = 17;

export function graphView(drawing: Drawing): GraphView {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({
    rankdir: drawing.direction === 'right' ? 'LR' : 'TB',
    nodesep: 22,
    ranksep: 38,
    marginx: 8,
    marginy: 8,
  });
  drawing.nodes.forEach(({ lines }, i) => {
    graph.setNode(String(i), {
      width: Math.max(10, ...lines.map((line) => COLUMN * widthOf(line))) + 20,
      height: LINE * lines.length + 13,
    });
  });
  drawing.edges.forEach(({ from, to, label }, i) => {
    graph.setEdge(
      String(from),
      String(to),
      label ? { width: COLUMN * widthOf(label), height: LINE, labelpos: 'c' } : {},
      String(i),
    );
  });
  dagre.layout(graph);
  type Placed = Record<'x' | 'y' | 'width' | 'height', number> & { points: { x: number; y: number }[] };
  const { width, height } = graph.graph() as Placed;
  return {
    kind: 'graph',
    title: drawing.title,
    width: Math.max(0, width),
    height: Math.max(0, height),
    nodes: drawing.nodes.map((node, i) => {
      const { x, y, width, height } = graph.node(String(i)) as Placed;
      return { ...node, x, y, width, height };
    }),
    edges: drawing.edges.map(({ from, to, label, dashed, lit }, i) => {
      const { x, y, width, points } = graph.edge(String(from), String(to), String(i)) as Placed;
      return { points, dashed, lit, label: label ? { text: label, x, y, width } : undefined };
    }),
    dot: dotOf(drawing),
  };
}

export function dotOf({ title, direction, nodes, edges }: Drawing): string {
  const text = (...lines: readonly string[]): string =>
    `"${lines.map((line) => line.replaceAll('&', '&amp;').replace(/["\\]/g, '\\$&')).join('\\n')}"`;
  const shapes = { box: 'box', round: 'ellipse', double: 'doublecircle' };
  return [
    `digraph ${text(title)} {`,
    `  rankdir=${direction === 'right' ? 'LR' : 'TB'};`,
    ...nodes.map(({ lines, shape }, i) => `  n${i} [label=${text(...lines)}, shape=${shapes[shape]}];`),
    ...edges.map(
      ({ from, to, label = '', dashed, lit }) =>
        `  n${from} -> n${to} [label=${text(label)}, style=${dashed ? 'dashed' : lit ? 'bold' : 'solid'}];`,
    ),
    '}\n',
  ].join('\n');
}

export const AS_DOT: Writes = { endings: { DOT: ['dot', 'gv'] } };
