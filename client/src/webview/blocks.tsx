import type { VNode } from 'preact';
import type { Block, RankingView } from '../../../server/src/protocol';
import { ActionButton } from './buttons';
import { Inventory } from './inventory';
import { Paper } from './paper';
import { Paradigm } from './paradigm';
import { Path } from './path';
import { Sliders } from './sliders';
import { Table } from './table';
import { Tableau } from './tableau';
import { Winners } from './winners';
import { graphPicture } from '../../../server/src/formats/pictures/graph';
import { Chart } from './charts';
import { Figure } from './figure';

/** @param place names where these blocks stand, so that each path remembers its own step. */
export function Blocks({ blocks, place = '' }: { blocks: readonly Block[]; place?: string }): VNode {
  return <>{blocks.map((block) => draw(block, place))}</>;
}

function draw(block: Block, place: string): VNode {
  switch (block.kind) {
    case 'text':
      return <p class={block.tone}>{block.text}</p>;
    case 'heading':
      return <h2>{block.text}</h2>;
    case 'actions':
      return (
        <div class="actions">
          {block.actions.map((action, i) => (
            <ActionButton action={action} primary={i === 0} />
          ))}
        </div>
      );
    case 'columns':
      return (
        <div class="columns">
          {block.columns.map((blocks, i) => (
            <section>
              <Blocks blocks={blocks} place={`${place}${i}`} />
            </section>
          ))}
        </div>
      );
    case 'folded':
      return (
        <details class="block">
          <summary>{block.summary}</summary>
          <Blocks blocks={block.blocks} place={`${place}.`} />
        </details>
      );
    case 'ranking':
      return <Ranking view={block} />;
    case 'table':
      return <Table view={block} />;
    case 'tableau':
      return <Tableau view={block} />;
    case 'path':
      return <Path view={block} place={place} />;
    case 'winners':
      return <Winners view={block} />;
    case 'inventory':
      return <Inventory view={block} />;
    case 'sliders':
      return <Sliders view={block} />;
    case 'chart':
      return <Chart view={block} />;
    case 'graph':
      return <Figure view={block} picture={graphPicture(block)} />;
    case 'paradigm':
      return <Paradigm view={block} />;
    case 'paper':
      return <Paper view={block} />;
  }
}

function Ranking({ view }: { view: RankingView }): VNode {
  return (
    <ol
      class={view.weighted ? 'ranking weighted' : 'ranking'}
      aria-label={view.weighted ? 'Weights' : 'Strata, from the top'}
    >
      {view.strata.map(({ names, value }) => (
        <li>
          <span class="stratum">
            {names.join(', ')}
            {value !== undefined && <small>{value}</small>}
          </span>
        </li>
      ))}
    </ol>
  );
}
