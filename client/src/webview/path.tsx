import type { VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { PathView } from '../../../server/src/protocol';
import { SourceLink } from './buttons';
import { HostContext } from './host';
import { TableauBlock } from './tableau';
import { seriesOf } from '../../../server/src/formats/pictures/path';
import { PathChart } from './charts';

export function PathBlock({ view, place }: { view: PathView; place: string }): VNode {
  const { recall, remember } = useContext(HostContext);
  const key = `step${place}`;
  // A step belongs to the run that it was chosen in.
  const [chosen, setChosen] = useState<{ view: PathView; step: number }>();
  const [playing, setPlaying] = useState(false);
  const last = view.steps.length - 1;
  const at = Math.min(chosen?.view === view ? chosen.step : (recall(key) ?? last), last);
  const go = (step: number): void => {
    remember(key, step);
    setChosen({ view, step });
  };

  useEffect(() => {
    if (!playing) return undefined;
    if (at === last) return setPlaying(false);
    const timer = setTimeout(() => go(at + 1), last > 30 ? 120 : 1100);
    return () => clearTimeout(timer);
  });
  const play = (): void => {
    if (!playing && at === last) go(0);
    setPlaying(!playing);
  };

  const { title, reason, line, moves, before, after } = view.steps[at];
  return (
    <div class="path">
      <PathChart view={view} at={at} onPick={go} />
      <div class="player">
        <button class="play repeats" onClick={play}>
          {playing ? 'Pause' : 'Play'}
        </button>
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={title}
          min={0}
          max={last}
          value={at}
          onInput={({ currentTarget }) => go(Number(currentTarget.value))}
        />
      </div>
      <div class="step" aria-live={playing ? 'off' : 'polite'}>
        <h3>
          <SourceLink line={line}>{title}</SourceLink>
        </h3>
        <p>{reason}</p>
        <ul class="moves">
          {moves.map(({ constraint, up, text }) => (
            <li>
              <span class={seriesOf(constraint)} aria-hidden="true">
                {up ? '▲' : '▼'}
              </span>{' '}
              {text}
            </li>
          ))}
        </ul>
        <div class="tableaux">
          {before && <TableauBlock view={before} caption="Before" />}
          {after && <TableauBlock view={after} caption={before && 'After'} />}
        </div>
      </div>
    </div>
  );
}
