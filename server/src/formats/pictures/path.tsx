import { scaleLinear } from 'd3-scale';
import type { PathView } from '../../protocol';
import { Axes, extent, guidesOn, numberLabel } from './axes';
import { MIDDLE, type Picture } from './picture';
import { nameRuns } from '../print/runs';
import { spans } from './diagram';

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

export interface PathPicture extends Picture {
  /** Where a step is drawn, and a constraint's value at it. */
  readonly across: (step: number) => number;
  readonly level: (step: number, constraint: number) => number;
  /** The far corner of the plot. */
  readonly right: number;
  readonly bottom: number;
}

export function pathPicture({ constraints, steps, guides, measure }: PathView, width: number): PathPicture {
  const last = steps.length - 1;
  const ends = steps[last].values;
  const order = [...constraints.keys()].sort((a, b) => ends[b] - ends[a]);
  const places = new Map(order.map((c, place) => [c, place]));
  const valueOf = (c: number): string => numberLabel(ends[c], 2);
  const labelWidth = LETTER * Math.max(...order.map((c) => constraints[c].length + valueOf(c).length + 1));
  // Labels that would squeeze the chart stand below it, still from the highest value down.
  const areBeside = labelWidth < 0.36 * width;
  const right = width - (areBeside ? 26 + labelWidth : 16);
  const plotHeight = areBeside ? Math.max(270, LABEL_HEIGHT * order.length + 80) : 270;
  const height = plotHeight + (areBeside ? 0 : LABEL_HEIGHT * order.length + 4);
  const xs = [...steps.map(({ updates }) => updates), ...guidesOn('x', guides)];
  const ys = [...steps.flatMap(({ values }) => values), ...guidesOn('y', guides)];
  const x = scaleLinear(extent(xs), [56, right]);
  const y = scaleLinear(extent(ys), [plotHeight - 50, 36]).nice();
  // Equal values are drawn slightly apart, in their final order, so that no line hides another.
  const level = (step: number, c: number): number =>
    y(steps[step].values[c]) + (places.get(c)! - (order.length - 1) / 2) * Math.min(1.6, 9 / order.length);

  const beside = spread(
    order.map((c) => level(last, c)),
    plotHeight - 46,
  );
  const lines = order.map((c, place) => {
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
        <text class="label" x={left} y={middle} dy={MIDDLE}>
          {spans(nameRuns(constraints[c]))}
        </text>
        <text class="value end" x={width - 4} y={middle} dy={MIDDLE}>
          {valueOf(c)}
        </text>
      </g>
    );
  });
  return {
    title: 'Learning path',
    width,
    height,
    content: (
      <Axes x={x} y={y} xLabel="updates" yLabel={measure} whole="x" guides={guides}>
        {lines}
      </Axes>
    ),
    across: (step) => x(steps[step].updates),
    level,
    right,
    bottom: plotHeight - 50,
  };
}
