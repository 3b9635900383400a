import { scaleLinear } from 'd3-scale';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { PathView } from '../../../server/src/protocol';
import { Axes, extent, Figure, guidesOn, useWidth } from './figure';

const COLOURS = 8;
const LABEL_HEIGHT = 15;
const LETTER = 8.4;

/** The class that gives a constraint its colour, and past eight its dashes too. */
export function seriesOf(constraint: number): string {
  return `series-${constraint % COLOURS} dashes-${Math.floor(constraint / COLOURS) % 3}`;
}

/** Moves labels, which come from the top down, apart until none overlap, and keeps them above the bottom. */
function spread(wanted: readonly number[], bottom: number): number[] {
  const placed: number[] = [];
  for (const y of wanted) placed.push(Math.max(y, (placed.at(-1) ?? -Infinity) + LABEL_HEIGHT));
  return placed.map((y, i) => Math.min(y, bottom - (placed.length - 1 - i) * LABEL_HEIGHT));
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
  const last = steps.length - 1;
  const ends = steps[last].values;
  const order = [...constraints.keys()].sort((a, b) => ends[b] - ends[a]);
  const places = new Map(order.map((c, place) => [c, place]));
  const valueOf = (c: number): string =>
    ends[c].toLocaleString('en', { maximumFractionDigits: 2 }).replace('-', '−');
  const labelWidth = LETTER * Math.max(...order.map((c) => constraints[c].length + valueOf(c).length + 1));
  // Labels that would squeeze the chart stand below it, still from the highest value down.
  const areBeside = labelWidth < 0.36 * width;
  const right = width - (areBeside ? 26 + labelWidth : 16);
  const plotHeight = areBeside ? Math.max(270, LABEL_HEIGHT * order.length + 80) : 270;
  const height = plotHeight + (areBeside ? 0 : LABEL_HEIGHT * order.length + 4);
  const x = scaleLinear(extent([...steps.map(({ updates }) => updates), ...guidesOn('x', guides)]), [
    56,
    right,
  ]);
  const y = scaleLinear(extent([...steps.flatMap(({ values }) => values), ...guidesOn('y', guides)]), [
    plotHeight - 50,
    36,
  ]).nice();
  // Equal values are drawn a hair apart, so that no line hides another. The hair keeps the order of the end.
  const level = (step: number, c: number): number =>
    y(steps[step].values[c]) + (places.get(c)! - (order.length - 1) / 2) * Math.min(1.6, 9 / order.length);

  const lines = useMemo(() => {
    const beside = spread(
      order.map((c) => level(last, c)),
      plotHeight - 46,
    );
    return order.map((c, place) => {
      const [left, middle] = areBeside
        ? [right + 19, beside[place]]
        : [34, plotHeight + LABEL_HEIGHT * place + 6];
      return (
        <g class={seriesOf(c)}>
          <title>{constraints[c]}</title>
          <polyline
            class="trace"
            points={steps
              .map(({ updates }, step) => `${x(updates).toFixed(1)},${level(step, c).toFixed(1)}`)
              .join(' ')}
          />
          {areBeside ? (
            <line
              class="leader"
              x1={x(steps[last].updates) + 5}
              y1={level(last, c)}
              x2={right + 16}
              y2={middle}
            />
          ) : (
            <line class="trace" x1={8} x2={28} y1={middle} y2={middle} />
          )}
          <text class="label middle" x={left} y={middle}>
            {constraints[c]}
          </text>
          <text class="value end middle" x={width - 4} y={middle}>
            {valueOf(c)}
          </text>
        </g>
      );
    });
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
        <Axes x={x} y={y} xLabel="updates" yLabel={view.measure} whole="x" guides={guides}>
          {lines}
        </Axes>
        <g class="transient">
          <line class="cursor" x1={cursor} x2={cursor} y1={28} y2={plotHeight - 50} />
          {constraints.map((_, c) => (
            <circle class={`dot ${seriesOf(c)}`} cx={cursor} cy={level(at, c)} r={moved.has(c) ? 5 : 3} />
          ))}
          <rect class="target" width={right + 8} height={plotHeight - 40} onClick={pick} />
        </g>
      </Figure>
    </div>
  );
}
