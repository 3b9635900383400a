import type { VNode } from 'preact';
import type { Correspondence as View, Lettered } from '../../../server/src/protocol';

const HEIGHT = 62;
const TIERS = { input: 11, output: 51 };
const LINES = { y1: 21, y2: 41 };

const widthOf = ({ text }: Lettered): number => 12 + 8 * text.replace(/\p{M}/gu, '').length;

/** The centres of the segments. What is deleted or inserted has a column to itself, and two that swap keep their columns. */
function layOut({ input, output }: View): { above: number[]; below: number[]; width: number } {
  const survivors = new Set(output.flatMap(({ from }) => from));
  const above: number[] = [];
  let width = 2;
  const column = (...held: Lettered[]): number => {
    const own = Math.max(...held.map(widthOf));
    width += own + (held.some(({ opens }) => opens) ? 5 : 0);
    return width - own / 2;
  };
  const passDeleted = (): void => {
    while (above.length < input.length && !survivors.has(above.length))
      above.push(column(input[above.length]));
  };
  const below = output.map((sound) => {
    passDeleted();
    if (sound.from.length === 0) return column(sound);
    sound.from.forEach(() => above.push(column(input[above.length], sound)));
    return (above.at(-sound.from.length)! + above.at(-1)!) / 2;
  });
  passDeleted();
  return { above, below, width: width + 2 };
}

/** The input over the output, with a line between correspondents. */
export function CorrespondenceDiagram({ view, text }: { view: View; text: string }): VNode {
  const { input, output, summary } = view;
  const { above, below, width } = layOut(view);
  const isFaithful = (o: number): boolean =>
    output[o].from.every((i) => above[i] === below[o] && input[i].text === output[o].text);
  const label = `${text}: ${summary}`;
  return (
    <svg
      class="correspondence"
      role="img"
      aria-label={label}
      width={width}
      viewBox={`0 0 ${width} ${HEIGHT}`}
    >
      <title>{label}</title>
      {input.map((sound, i) => {
        const o = output.findIndex(({ from }) => from.includes(i));
        return (
          <g class={o < 0 ? 'deleted' : isFaithful(o) ? 'kept' : 'altered'}>
            <Letter sound={sound} x={above[i]} tier="input" />
            <line x1={above[i]} x2={below[o] ?? above[i]} {...LINES} />
            {o < 0 && <Letter sound={NOTHING} x={above[i]} tier="output" />}
          </g>
        );
      })}
      {output.map((sound, o) => (
        <g class={sound.from.length === 0 ? 'inserted' : isFaithful(o) ? 'kept' : 'altered'}>
          <Letter sound={sound} x={below[o]} tier="output" />
          {sound.from.length === 0 && (
            <>
              <line x1={below[o]} x2={below[o]} {...LINES} />
              <Letter sound={NOTHING} x={below[o]} tier="input" />
            </>
          )}
        </g>
      ))}
    </svg>
  );
}

const NOTHING: Lettered = { text: '∅', opens: false };

function Letter({ sound, x, tier }: { sound: Lettered; x: number; tier: keyof typeof TIERS }): VNode {
  return (
    <>
      {sound.opens && (
        <text class="boundary" x={x - widthOf(sound) / 2 - 2.5} y={TIERS[tier]}>
          {tier === 'input' ? '-' : '.'}
        </text>
      )}
      <text class={sound === NOTHING ? 'nothing' : undefined} x={x} y={TIERS[tier]}>
        {sound.text}
      </text>
    </>
  );
}
