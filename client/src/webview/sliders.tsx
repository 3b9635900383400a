import type { VNode } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { SlidersView } from '../../../server/src/protocol';
import { HostContext } from './host';

/** The server works out each new tableau. While it does, only the latest position of a slider is kept to send. */
export function SlidersBlock({ view }: { view: SlidersView }): VNode {
  const { editor } = useContext(HostContext);
  const [moved, setMoved] = useState<readonly number[]>();
  const sent = useRef<readonly number[]>(undefined);
  const values = moved ?? view.weights.map(({ value }) => value);
  const reach = useRef(0);
  if (!moved)
    reach.current = Math.max(
      reach.current,
      10,
      ...values.map((value) => (Math.abs(value) > reach.current ? Math.ceil(1.5 * Math.abs(value)) : 0)),
    );
  const send = (next: readonly number[]): void => {
    sent.current = next;
    editor?.setOption('weights', view.weights.map(({ written }, c) => `${written} = ${next[c]}`).join(', '));
  };
  useEffect(() => {
    if (moved && moved !== sent.current) return send(moved);
    sent.current = undefined;
    setMoved(undefined);
  }, [view]);
  const move = (c: number, value: number): void => {
    const next = values.with(c, value);
    setMoved(next);
    if (!sent.current) send(next);
  };
  return (
    <div class="sliders">
      {view.weights.map(({ name }, c) => (
        <label>
          <span>{name}</span>
          <input
            type="range"
            disabled={!editor}
            min={view.weights.some(({ value }) => value < 0) ? -reach.current : 0}
            max={reach.current}
            step={0.05}
            value={values[c]}
            onInput={({ currentTarget }) => move(c, Number(currentTarget.value))}
          />
          <output>{values[c].toFixed(2)}</output>
        </label>
      ))}
    </div>
  );
}
