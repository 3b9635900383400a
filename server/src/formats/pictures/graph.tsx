import type { VNode } from 'preact';
import type { GraphEdge, GraphNode, GraphView } from '../../protocol';
import { nameRuns } from '../print/runs';
import { MIDDLE, type Picture } from './picture';
import { arrowhead, spans } from './diagram';

export function graphPicture({ title, width, height, edges, nodes }: GraphView): Picture {
  const content = <>{[...edges.map(edge), ...edges.map(edgeLabel), ...nodes.map(node)]}</>;
  return { title, width, height, content };
}

function edge({ points, dashed, lit }: GraphEdge): VNode {
  const tip = points.at(-1)!;
  const bends = points.slice(1, -1).map(({ x, y }, i, all) => {
    const next = all[i + 1];
    return `Q${x},${y} ${next ? `${(x + next.x) / 2},${(y + next.y) / 2}` : `${tip.x},${tip.y}`}`;
  });
  return (
    <g class={`edge ${lit ? 'lit' : ''} ${dashed ? 'dashed' : ''}`}>
      <path class="shaft" d={`M${points[0].x},${points[0].y} ${bends.join(' ')} L${tip.x},${tip.y}`} />
      {arrowhead(points)}
    </g>
  );
}

/** Labels are drawn after all the lines, so that none runs through one. */
function edgeLabel({ label, lit }: GraphEdge): VNode | undefined {
  return (
    label && (
      <g class={`edge ${lit ? 'lit' : ''}`}>
        <rect class="paper" x={label.x - label.width / 2} y={label.y - 8} width={label.width} height={16} />
        <text class="centre" x={label.x} y={label.y} dy={MIDDLE}>
          {label.text}
        </text>
      </g>
    )
  );
}

function node({ lines, shape, lit, isName, x, y, width, height }: GraphNode): VNode {
  const outline = (inset: number): VNode => (
    <rect
      class="outline"
      x={x - width / 2 + inset}
      y={y - height / 2 + inset}
      width={width - 2 * inset}
      height={height - 2 * inset}
      rx={shape === 'box' ? 3 : 15 - inset}
    />
  );
  return (
    <g class={`node ${lit ? 'lit' : ''}`}>
      {outline(0)}
      {shape === 'double' && outline(3)}
      {lines.map((line, i) => (
        <text class="centre" x={x} y={y + 17 * (i - (lines.length - 1) / 2)} dy={MIDDLE}>
          {isName ? spans(nameRuns(line)) : line}
        </text>
      ))}
    </g>
  );
}
