import type { JSX, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Point } from '../../../server/src/protocol';

/** Below this scale the labels cannot be read, so a picture opens no smaller. */
const LEGIBLE = 0.7;
const STEP = 1.3;
const LARGEST = 4;
/** The greatest height of a picture, as a share of the window's. The style of `.viewport` must agree. */
const TALLEST = 0.75;

interface Zoom {
  readonly scale: number;
  readonly buttons: VNode | null;
  /** The props of the element that scrolls. */
  readonly frame: JSX.IntrinsicElements['div'];
}

/** Fits a picture to its frame as far as it stays legible, opens it on its focus, and lets the user zoom and drag. */
export function useZoom(width: number, height: number, focus?: Point): Zoom {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(width);
  const [chosen, setChosen] = useState<number | 'fit'>();
  const whole = Math.min(1, room / width, (TALLEST * window.innerHeight - 2) / height);
  const scale = !focus
    ? 1
    : chosen === 'fit'
      ? whole
      : (chosen ?? Math.max(LEGIBLE, Math.min(1, room / width)));
  const centre = useRef(focus);

  useLayoutEffect(() => {
    if (!focus) return undefined;
    const observer = new ResizeObserver(() => setRoom(frame.current!.offsetWidth - 18));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [!focus]);
  useLayoutEffect(() => {
    centre.current = focus;
    setChosen(undefined);
  }, [width, height]);
  useLayoutEffect(() => {
    const { clientWidth, clientHeight } = frame.current!;
    if (centre.current)
      frame.current!.scrollTo(
        centre.current.x * scale - clientWidth / 2,
        centre.current.y * scale - clientHeight / 2,
      );
  }, [scale, room, width, height]);
  if (!focus) return { scale, buttons: null, frame: { ref: frame } };

  const zoom = (factor: number): void => {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = frame.current!;
    centre.current = { x: (scrollLeft + clientWidth / 2) / scale, y: (scrollTop + clientHeight / 2) / scale };
    setChosen(Math.min(LARGEST, Math.max(Math.min(whole, LEGIBLE), scale * factor)));
  };
  return {
    scale,
    buttons: (
      <span class="zoom">
        <button class="repeats" aria-label="Zoom out" onClick={() => zoom(1 / STEP)}>
          −
        </button>
        <button class="repeats" aria-label="Zoom in" onClick={() => zoom(STEP)}>
          +
        </button>
        <button onClick={() => setChosen('fit')}>Fit</button>
      </span>
    ),
    frame: {
      ref: frame,
      tabIndex: 0,
      onPointerMove: ({ buttons, movementX, movementY, pointerType }) => {
        if (buttons === 1 && pointerType === 'mouse') frame.current!.scrollBy(-movementX, -movementY);
      },
      onWheel: (event) => {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        zoom(Math.exp(-event.deltaY / 400));
      },
    },
  };
}
