import dagre from '@dagrejs/dagre';
import { widthOf } from '../../formats/width';
import type { GraphEdge, GraphNode, GraphView } from '../../protocol';
import type { Writes } from '../contract/analysis';
import { minBy } from '../../engine/lists';

export interface Drawing {
  readonly title: string;
  readonly direction?: 'down' | 'right';
  /** The node that the picture opens on. By default it is the top one, or the leftmost. */
  readonly start?: number;
  readonly nodes: readonly Pick<GraphNode, 'lines' | 'shape' | 'lit' | 'isName'>[];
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
const MARGIN = 8;
/** How far a loop rises above its node. */
const LOOP = 24;

export function graphView(drawing: Drawing): GraphView {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({
    rankdir: drawing.direction === 'right' ? 'LR' : 'TB',
    nodesep: 22,
    ranksep: 38,
    marginx: MARGIN,
    marginy: MARGIN,
  });
  // dagre draws a loop badly, so a node with one just gets room for it, above and to keep its centre below.
  const loops = new Map(
    drawing.edges.flatMap(({ from, to, label = '' }) => (from === to ? [[from, label]] : [])),
  );
  const sizes = drawing.nodes.map(({ lines }) => ({
    width: Math.max(10, ...lines.map((line) => COLUMN * widthOf(line))) + 20,
    height: LINE * lines.length + 13,
  }));
  sizes.forEach(({ width, height }, i) => {
    const room = loops.has(i) && {
      width: Math.max(width, COLUMN * widthOf(loops.get(i)!)),
      height: height + 2 * (LOOP + LINE),
    };
    graph.setNode(String(i), room || { width, height });
  });
  drawing.edges.forEach(({ from, to, label }, i) => {
    const size = label ? { width: COLUMN * widthOf(label), height: LINE, labelpos: 'c' } : {};
    if (from !== to) graph.setEdge(String(from), String(to), size, String(i));
  });
  dagre.layout(graph);
  const { width, height } = enclosed(graph);
  const nodes = drawing.nodes.map((node, i) => {
    const { x, y } = graph.node(String(i)) as Placed;
    return { ...node, ...sizes[i], x, y };
  });
  const edges = drawing.edges.map(({ from, to, label, dashed, lit }, i): GraphEdge => {
    if (from === to) return { ...loopOn(nodes[from], label), from, to, dashed, lit };
    const { x, y, width, points } = graph.edge(String(from), String(to), String(i)) as Placed;
    const bends = points.slice(1, -1);
    return {
      from,
      to,
      points: [onOutline(nodes[from], bends[0]), ...bends, onOutline(nodes[to], bends.at(-1)!)],
      dashed,
      lit,
      label: label ? { text: label, x, y, width } : undefined,
    };
  });
  const first =
    nodes[drawing.start ?? -1] ?? minBy(nodes, ({ x, y }) => (drawing.direction === 'right' ? x : y));
  return {
    kind: 'graph',
    title: drawing.title,
    width: Math.max(0, width),
    height: Math.max(0, height),
    nodes,
    edges,
    focus: { x: first?.x ?? 0, y: first?.y ?? 0 },
    dot: dotOf(drawing),
  };
}

type Point = GraphEdge['points'][number];
type Placed = Record<'x' | 'y' | 'width' | 'height', number> & { points: Point[] };

/** dagre measures a graph by its nodes and labels, though a long edge may pass outside them. This makes room for those. */
function enclosed(graph: InstanceType<typeof dagre.graphlib.Graph>): Pick<Placed, 'width' | 'height'> {
  const size = { ...(graph.graph() as Placed) };
  const edges = graph.edges().map((edge) => graph.edge(edge) as Placed);
  const points = edges.flatMap((edge) => edge.points);
  const all: { x: number; y: number }[] = [
    ...graph.nodes().map((node) => graph.node(node) as Placed),
    ...edges,
    ...points,
  ];
  for (const [axis, extent] of [
    ['x', 'width'],
    ['y', 'height'],
  ] as const) {
    const shift = points.reduce((most, point) => Math.max(most, MARGIN - point[axis]), 0);
    for (const each of all) each[axis] += shift;
    size[extent] = points.reduce((most, point) => Math.max(most, point[axis] + MARGIN), size[extent] + shift);
  }
  return size;
}

/** Where the line from a node's centre to a point leaves the node. */
function onOutline({ x, y, width, height, shape }: GraphNode, towards: Point): Point {
  const [dx, dy] = [towards.x - x, towards.y - y];
  const reach = [(2 * dx) / width, (2 * dy) / height];
  const far =
    (shape !== 'box' && width < 1.5 * height ? Math.hypot(...reach) : Math.max(...reach.map(Math.abs))) || 1;
  return { x: x + dx / far, y: y + dy / far };
}

function loopOn(node: GraphNode, label?: string): Pick<GraphEdge, 'points' | 'label'> {
  const top = node.y - node.height / 2 - LOOP;
  const bends = [-1, 1].map((side) => ({ x: node.x + side * 0.7 * LOOP, y: top }));
  return {
    points: [onOutline(node, bends[0]), ...bends, onOutline(node, bends[1])],
    label: label
      ? { text: label, x: node.x, y: top - LINE / 2 - 2, width: COLUMN * widthOf(label) }
      : undefined,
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

export const AS_GRAPH: Writes = { endings: { DOT: ['dot', 'gv'], SVG: ['svg'] } };
