/** A Hasse diagram as papers print it: bare names, and arrows from the higher to the lower. */
import type { VNode } from 'preact';
import type { GraphEdge, GraphNode, GraphView, Point } from '../../protocol';
import { nameRuns, type StyledRun } from '../print/runs';
import { MIDDLE, type Picture } from './picture';

export const labelRuns = ({ lines: [text], isName }: GraphNode): StyledRun[] =>
  isName ? nameRuns(text) : [{ text, style: 'italic' }];

/** Half the height of the band in which the names of one level stand. */
const BAND = 11;

/**
 * The corners of an arrow. It is upright within a level's band, where the layout has kept a gap for it, so it strikes through no name.
 * Either–or arguments can form a circle, and one arrow then points up.
 */
export function routeOf({ from, to, points }: GraphEdge, nodes: readonly GraphNode[]): Point[] {
  const [start, end] = [nodes[from], nodes[to]];
  const half = BAND * Math.sign(end.y - start.y);
  const bends = points
    .slice(1, -1)
    .filter(({ y }) => nodes.some((node) => Math.abs(node.y - y) < 1))
    .flatMap(({ x, y }) => [
      { x, y: y - half },
      { x, y: y + half },
    ]);
  // Each end leans to the side that the line comes from, so that the heads do not cover each other.
  const leaning = ({ x, width }: GraphNode, towards: Point): number =>
    x + 0.3 * width * Math.tanh((towards.x - x) / 150);
  return [
    { x: leaning(start, bends.at(0) ?? end), y: start.y + half },
    ...bends,
    { x: leaning(end, bends.at(-1) ?? start), y: end.y - half },
  ];
}

/** The head at the end of a line. */
export function arrowhead(points: readonly Point[]): VNode {
  const [before, tip] = points.slice(-2);
  const angle = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  return <polygon points="0,0 -8,-3.5 -8,3.5" transform={`translate(${tip.x} ${tip.y}) rotate(${angle})`} />;
}

export function diagramPicture({ title, width, height, nodes, edges }: GraphView): Picture {
  const lines = edges.map((edge) => {
    const route = routeOf(edge, nodes);
    return (
      <>
        <polyline
          class={edge.dashed ? 'shaft dashed' : 'shaft'}
          points={route.map(({ x, y }) => `${x},${y}`).join(' ')}
        />
        {arrowhead(route)}
      </>
    );
  });
  const names = nodes.map((node) => (
    <text class="centre" x={node.x} y={node.y} dy={MIDDLE}>
      {spans(labelRuns(node))}
    </text>
  ));
  return { title, width, height, content: <>{[...lines, ...names]}</> };
}

export function spans(runs: readonly StyledRun[]): VNode[] {
  const drop = (i: number): number => (runs[i]?.style === 'sub' ? 3 : runs[i]?.style === 'sup' ? -4 : 0);
  return runs.map((run, i) => (
    <tspan class={run.style} dy={drop(i) - drop(i - 1) || undefined}>
      {run.text}
    </tspan>
  ));
}
