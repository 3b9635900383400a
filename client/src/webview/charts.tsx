import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { ChartView, PathView } from '../../../server/src/protocol';
import { chartPicture } from '../../../server/src/formats/pictures/chart';
import { pathPicture, seriesOf } from '../../../server/src/formats/pictures/path';
import { Figure, useWidth } from './figure';

export function ChartBlock({ view }: { view: ChartView }): VNode {
  const [box, width] = useWidth();
  return (
    <div ref={box}>
      <Figure view={view} picture={chartPicture(view, width)} />
    </div>
  );
}

export function PathChart(props: { view: PathView; at: number; onPick: (step: number) => void }): VNode {
  const { view, at, onPick } = props;
  const { constraints, steps, thinned } = view;
  const [box, width] = useWidth();
  const picture = useMemo(() => pathPicture(view, width), [view, width]);
  const { across, level, right, bottom } = picture;
  const pick = ({ offsetX }: MouseEvent): void => {
    const distances = steps.map((_, step) => Math.abs(across(step) - offsetX));
    onPick(distances.indexOf(Math.min(...distances)));
  };
  const moved = new Set(steps[at].moves.map(({ constraint }) => constraint));
  return (
    <div ref={box}>
      <Figure
        view={view}
        picture={picture}
        note={thinned ? `${steps.length - 1} of the steps are drawn` : undefined}
      >
        <line class="cursor" x1={across(at)} x2={across(at)} y1={28} y2={bottom} />
        {constraints.map((_, c) => (
          <circle class={`dot ${seriesOf(c)}`} cx={across(at)} cy={level(at, c)} r={moved.has(c) ? 5 : 3} />
        ))}
        <rect class="target" width={right + 8} height={bottom + 10} onClick={pick} />
      </Figure>
    </div>
  );
}
