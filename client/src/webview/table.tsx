import type { VNode } from 'preact';
import type { TableRow, TableView } from '../../../server/src/protocol';
import { ActionButton, SourceLink } from './buttons';
import { usePaging } from './paging';

const textOf = (cell: TableRow['cells'][number]): string => (typeof cell === 'string' ? cell : cell.text);

export function Table({ view }: { view: TableView }): VNode {
  const { shown, filter, more } = usePaging(view.rows, ({ cells }) => cells.map(textOf).join('\n'));
  return (
    <div class="block">
      {filter}
      <div class="scroll">
        <table class="data">
          {view.columns.length > 0 && (
            <thead>
              <tr>
                {view.columns.map((name) => (
                  <th scope="col">{name}</th>
                ))}
              </tr>
            </thead>
          )}
          <tbody>
            {shown.map(({ cells, line, action }) => (
              <tr>
                {cells.map((cell, i) => (
                  <td
                    class={`${typeof cell === 'string' ? '' : cell.tone} ${textOf(cell).length < 24 ? 'short' : ''}`}
                  >
                    <SourceLink line={i === 0 ? line : undefined}>{textOf(cell)}</SourceLink>
                  </td>
                ))}
                {action && (
                  <td>
                    <ActionButton action={action} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </div>
  );
}
