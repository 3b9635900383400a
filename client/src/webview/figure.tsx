import type { ScaleLinear } from 'd3-scale';
import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Guide } from '../../../server/src/protocol';
import { HostContext } from './host';
import { type Point, useZoom } from './zoom';

export type Scale = ScaleLinear<number, number>;

const PAGE_MARGINS = 44;

const PAINT = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'stroke-linejoin',
  'opacity',
  'paint-order',
  'font-family',
  'font-size',
  'font-weight',
  'text-anchor',
  'dominant-baseline',
];

/** The picture as a file of its own: on white whatever the theme, and without what is only for the screen. */
function standalone(svg: SVGSVGElement): string {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  copy.querySelectorAll('.transient').forEach((element) => element.remove());
  const { width, height } = svg.viewBox.baseVal;
  Object.entries({ width, height }).forEach(([name, size]) => copy.setAttribute(name, String(size)));
  const sheet = Object.assign(document.createElement('div'), { className: 'printed' });
  document.body.appendChild(sheet).append(copy);
  const elements = [...copy.querySelectorAll('*')];
  const styles = elements.map((element) =>
    PAINT.map((property) => getComputedStyle(element).getPropertyValue(property)),
  );
  sheet.remove();
  elements.forEach((element, i) =>
    PAINT.forEach((property, p) => element.setAttribute(property, asRgb(styles[i][p]))),
  );
  return new XMLSerializer().serializeToString(copy);
}

/** A browser writes a mixed colour as color(srgb …), which drawing programs do not read. */
function asRgb(value: string): string {
  return value.replace(
    /^color\(srgb (.*)\)$/,
    (_, parts: string) =>
      `rgb(${parts
        .split(' ')
        .map((part) => Math.round(255 * Number(part)))
        .join(', ')})`,
  );
}

export function Figure(props: {
  title: string;
  width: number;
  height: number;
  note?: string;
  description?: string;
  dot?: string;
  /** For a picture of its own size: the point that it opens on. It can then be zoomed and dragged. */
  focus?: Point;
  children: ComponentChildren;
}): VNode {
  const { title, width, height, note, description, dot, focus, children } = props;
  const { save } = useContext(HostContext);
  const svg = useRef<SVGSVGElement>(null);
  const zoom = useZoom(width, height, focus);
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
        {zoom.buttons}
        {dot && (
          <button class="link" onClick={() => save(`${name}.dot`, dot)}>
            Save as DOT
          </button>
        )}
        <button class="link" onClick={() => save(`${name}.svg`, standalone(svg.current!))}>
          Save as SVG
        </button>
      </figcaption>
      <div class={focus ? 'viewport' : 'scroll'} {...zoom.frame}>
        <svg
          ref={svg}
          width={width * zoom.scale}
          height={height * zoom.scale}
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
      setWidth(Math.max(240, Math.min(960, Math.floor(contentRect.width)))),
    );
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}

export function usePageWidth(): number {
  const [width, setWidth] = useState(document.body.clientWidth);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(document.body.clientWidth);
    window.addEventListener('resize', measure);
    return () => window.removeEventListener('resize', measure);
  }, []);
  return width - PAGE_MARGINS;
}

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
  const label = (tick: number): string =>
    tick.toLocaleString('en', { maximumFractionDigits: 4 }).replace('-', '−');
  return (
    <>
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
