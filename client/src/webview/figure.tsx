import type { ScaleLinear } from 'd3-scale';
import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Guide } from '../../../server/src/protocol';
import { HostContext } from './host';

export type Scale = ScaleLinear<number, number>;

const PAINT = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'stroke-linejoin',
  'opacity',
  'font-family',
  'font-size',
  'font-weight',
  'text-anchor',
  'dominant-baseline',
];

/** The picture as a file of its own: the page's styles written into it, and without what is only for the screen. */
function standalone(svg: SVGSVGElement): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const originals = svg.querySelectorAll('*');
  copy.querySelectorAll('*').forEach((element, i) => {
    const style = getComputedStyle(originals[i]);
    for (const property of PAINT) element.setAttribute(property, style.getPropertyValue(property));
  });
  copy.querySelectorAll('.transient').forEach((element) => element.remove());
  return new XMLSerializer().serializeToString(copy);
}

export function Figure(props: {
  title: string;
  width: number;
  height: number;
  note?: string;
  description?: string;
  dot?: string;
  children: ComponentChildren;
}): VNode {
  const { title, width, height, note, description, dot, children } = props;
  const { save } = useContext(HostContext);
  const svg = useRef<SVGSVGElement>(null);
  const name = title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '');
  return (
    <figure>
      <figcaption>
        <span>
          {title} {note && <small>{note}</small>}
        </span>
        {dot && (
          <button class="link" onClick={() => save(`${name}.dot`, dot)}>
            Save as DOT
          </button>
        )}
        <button class="link" onClick={() => save(`${name}.svg`, standalone(svg.current!))}>
          Save as SVG
        </button>
      </figcaption>
      <div class="scroll">
        <svg
          ref={svg}
          width={width}
          height={height}
          viewBox={`0 0 ${width} ${height}`}
          role="img"
          aria-label={description ?? title}
        >
          <rect class="paper" width={width} height={height} />
          {children}
        </svg>
      </div>
    </figure>
  );
}

/** The width of an element as it changes, so that a chart is drawn at its real size and its text is never scaled. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(560);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setWidth(Math.max(300, Math.min(960, Math.floor(contentRect.width)))),
    );
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}

export function Axes(props: {
  x: Scale;
  y: Scale;
  xLabel: string;
  yLabel: string;
  whole?: 'x' | 'both';
  guides?: readonly Guide[];
}): VNode {
  const { x, y, xLabel, yLabel, whole, guides = [] } = props;
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  const ticks = (scale: Scale, count: number, onlyWhole: boolean): number[] =>
    scale.ticks(count).filter((tick) => !onlyWhole || Number.isInteger(tick));
  const label = (tick: number): string =>
    tick.toLocaleString('en', { maximumFractionDigits: 4 }).replace('-', '−');
  return (
    <g class="axes">
      {ticks(y, 6, whole === 'both').map((tick) => (
        <>
          <line class="grid" x1={left} x2={right} y1={y(tick)} y2={y(tick)} />
          <text class="end middle" x={left - 7} y={y(tick)}>
            {label(tick)}
          </text>
        </>
      ))}
      <line class="axis" x1={left} x2={right} y1={bottom} y2={bottom} />
      {ticks(x, Math.max(2, (right - left) / 80), whole !== undefined).map((tick) => (
        <text class="centre" x={x(tick)} y={bottom + 16}>
          {label(tick)}
        </text>
      ))}
      <text class="centre" x={(left + right) / 2} y={bottom + 34}>
        {xLabel}
      </text>
      <text x={4} y={top - 14}>
        {yLabel}
      </text>
      {guides.map(({ axis, at, label: text }) =>
        axis === 'y' ? (
          <>
            <line class="guide" x1={left} x2={right} y1={y(at)} y2={y(at)} />
            <text x={left + 4} y={y(at) - 4}>
              {text}
            </text>
          </>
        ) : (
          <>
            <line class="guide" x1={x(at)} x2={x(at)} y1={bottom} y2={top - 10} />
            <text
              class={x(at) > (left + right) / 2 ? 'end' : undefined}
              x={x(at) + (x(at) > (left + right) / 2 ? -4 : 4)}
              y={top - 3}
            >
              {text}
            </text>
          </>
        ),
      )}
    </g>
  );
}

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
