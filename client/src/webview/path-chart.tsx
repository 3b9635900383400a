import { scaleLinear } from 'd3-scale';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { PathView } from '../../../server/src/protocol';
import { Axes, extent, Figure, guidesOn, useWidth } from './figure';

const COLOURS = 8;
const LABEL_HEIGHT = 15;
const LONGEST_LABEL = 22;

/** The class that gives a constraint its colour, and past eight its dashes too. */
export function seriesOf(constraint: number): string {
  return `series-${constraint % COLOURS} dashes-${Math.floor(constraint / COLOURS) % 3}`;
}

/** Moves labels apart until none overlap, and keeps them above the bottom. */
function spread(wanted: readonly number[], bottom: number): number[] {
  const order = [...wanted.keys()].sort((a, b) => wanted[a] - wanted[b]);
  const placed = [...wanted];
  order.forEach(
    (c, i) => (placed[c] = i > 0 ? Math.max(placed[c], placed[order[i - 1]] + LABEL_HEIGHT) : placed[c]),
  );
  order.toReversed().forEach((c, i) => (placed[c] = Math.min(placed[c], bottom - i * LABEL_HEIGHT)));
  return placed;
}

export function PathChart({
  view,
  at,
  onPick,
}: {
  view: PathView;
  at: number;
  onPick: (step: number) => void;
}): VNode {
  const { constraints, steps, guides } = view;
  const [box, width] = useWidth();
  const labels = constraints.map((name) =>
    name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name,
  );
  const height = Math.max(270, LABEL_HEIGHT * constraints.length + 80);
  const right = width - 26 - 8.4 * Math.max(...labels.map(({ length }) => length));
  const x = scaleLinear(extent([...steps.map(({ updates }) => updates), ...guidesOn('x', guides)]), [
    56,
    right,
  ]);
  const y = scaleLinear(extent([...steps.flatMap(({ values }) => values), ...guidesOn('y', guides)]), [
    height - 50,
    36,
  ]).nice();
  // Equal values are drawn a hair apart, so that no line hides another.
  const level = (step: number, c: number): number =>
    y(steps[step].values[c]) + (c - (constraints.length - 1) / 2) * Math.min(1.6, 9 / constraints.length);

  const lines = useMemo(() => {
    const ends = constraints.map((_, c) => level(steps.length - 1, c));
    const labelled = spread(ends, height - 46);
    return labels.map((label, c) => (
      <g class={seriesOf(c)}>
        <title>{constraints[c]}</title>
        <polyline
          class="trace"
          points={steps
            .map(({ updates }, step) => `${x(updates).toFixed(1)},${level(step, c).toFixed(1)}`)
            .join(' ')}
        />
        <line
          class="leader"
          x1={x(steps.at(-1)!.updates) + 5}
          y1={ends[c]}
          x2={right + 16}
          y2={labelled[c]}
        />
        <text class="label middle" x={right + 19} y={labelled[c]}>
          {label}
        </text>
      </g>
    ));
  }, [view, width]);

  const pick = ({ offsetX }: MouseEvent): void => {
    const distances = steps.map(({ updates }) => Math.abs(x(updates) - offsetX));
    onPick(distances.indexOf(Math.min(...distances)));
  };
  const cursor = x(steps[at].updates);
  const moved = new Set(steps[at].moves.map(({ constraint }) => constraint));
  return (
    <div ref={box}>
      <Figure
        title="Learning path"
        note={view.thinned ? `${steps.length - 1} of the steps are drawn` : undefined}
        width={width}
        height={height}
      >
        <Axes x={x} y={y} xLabel="updates" yLabel={view.measure} whole="x" guides={guides} />
        {lines}
        <g class="transient">
          <line class="cursor" x1={cursor} x2={cursor} y1={28} y2={height - 50} />
          {constraints.map((_, c) => (
            <circle class={`dot ${seriesOf(c)}`} cx={cursor} cy={level(at, c)} r={moved.has(c) ? 5 : 3} />
          ))}
          <rect class="target" width={right + 8} height={height - 40} onClick={pick} />
        </g>
      </Figure>
    </div>
  );
}
