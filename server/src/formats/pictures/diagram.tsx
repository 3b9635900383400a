/** A Hasse diagram as papers print it: bare names, and lines from the higher to the lower. */
import type { VNode } from 'preact';
import type { GraphEdge, GraphNode, GraphView } from '../../protocol';
import { type Run, nameRuns } from '../print/runs';
import { type Picture, MIDDLE } from './picture';

export const labelRuns = ({ lines: [text], isName }: GraphNode): Run[] =>
  isName ? nameRuns(text) : [{ text, style: 'italic' }];

/** The points that lead a line past the names on the levels that it skips. */
export const detourOf = ({ points }: GraphEdge): GraphEdge['points'] =>
  points.length > 3 ? points.slice(1, -1) : [];

export function diagramPicture({ title, width, height, nodes, edges }: GraphView): Picture {
  const end = (n: number, side: number): { x: number; y: number } => ({
    x: nodes[n].x,
    y: nodes[n].y + side * 11,
  });
  const lines = edges.map((edge) => (
    <polyline
      class={edge.dashed ? 'shaft dashed' : 'shaft'}
      points={[end(edge.from, 1), ...detourOf(edge), end(edge.to, -1)]
        .map(({ x, y }) => `${x},${y}`)
        .join(' ')}
    />
  ));
  const names = nodes.map((node) => (
    <text class="centre" x={node.x} y={node.y} dy={MIDDLE}>
      {spans(labelRuns(node))}
    </text>
  ));
  return { title, width, height, content: <>{[...lines, ...names]}</> };
}

export function spans(runs: readonly Run[]): VNode[] {
  const drop = (i: number): number => (runs[i]?.style === 'sub' ? 3 : runs[i]?.style === 'sup' ? -4 : 0);
  return runs.map((run, i) => (
    <tspan class={run.style} dy={drop(i) - drop(i - 1) || undefined}>
      {run.text}
    </tspan>
  ));
}
