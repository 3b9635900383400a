import type { ScaleLinear } from 'd3-scale';
import type { ComponentChildren, VNode } from 'preact';
import type { Guide } from '../../protocol';
import { MIDDLE } from './picture';

type Scale = ScaleLinear<number, number>;

/** @param children the data, which go over the grid and under the labels of the guides. */
export function Axes(props: {
  children: ComponentChildren;
  x: Scale;
  y: Scale;
  xLabel: string;
  yLabel: string;
  whole?: 'x' | 'both';
  guides?: readonly Guide[];
}): VNode {
  const { x, y, xLabel, yLabel, whole, guides = [], children } = props;
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  const ticks = (scale: Scale, count: number, onlyWhole: boolean): number[] =>
    scale.ticks(count).filter((tick) => !onlyWhole || Number.isInteger(tick));
  return (
    <>
      <g class="axes">
        {ticks(y, 6, whole === 'both').map((tick) => (
          <>
            <line class="grid" x1={left} x2={right} y1={y(tick)} y2={y(tick)} />
            <text class="end" x={left - 7} y={y(tick)} dy={MIDDLE}>
              {numberLabel(tick, 4)}
            </text>
          </>
        ))}
        <line class="axis" x1={left} x2={right} y1={bottom} y2={bottom} />
        {ticks(x, Math.max(2, (right - left) / 80), whole !== undefined).map((tick) => (
          <text class="centre" x={x(tick)} y={bottom + 16}>
            {numberLabel(tick, 4)}
          </text>
        ))}
        <text class="centre" x={(left + right) / 2} y={bottom + 34}>
          {xLabel}
        </text>
        <text x={4} y={top - 14}>
          {yLabel}
        </text>
      </g>
      {children}
      <g class="axes">
        {guides.map(({ axis, at, label: text }) =>
          axis === 'y' ? (
            <>
              <line class="guide" x1={left} x2={right} y1={y(at)} y2={y(at)} />
              <text class="haloed" x={left + 4} y={y(at) - 4}>
                {text}
              </text>
            </>
          ) : (
            <>
              <line class="guide" x1={x(at)} x2={x(at)} y1={bottom} y2={top - 10} />
              <text
                class={x(at) > (left + right) / 2 ? 'haloed end' : 'haloed'}
                x={x(at) + (x(at) > (left + right) / 2 ? -4 : 4)}
                y={top - 3}
              >
                {text}
              </text>
            </>
          ),
        )}
      </g>
    </>
  );
}

export const numberLabel = (value: number, maximumFractionDigits: number): string =>
  value.toLocaleString('en', { maximumFractionDigits }).replace('-', '−');

export function extent(numbers: readonly number[]): [number, number] {
  const [low, high] = numbers.reduce(
    ([min, max], n) => [Math.min(min, n), Math.max(max, n)],
    [Infinity, -Infinity],
  );
  return low < high ? [low, high] : [low, low + 1];
}

export function guidesOn(axis: Guide['axis'], guides: readonly Guide[] = []): number[] {
  return guides.filter((guide) => guide.axis === axis).map(({ at }) => at);
}
