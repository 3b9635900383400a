import type { VNode } from 'preact';
import { seriesOf } from '../../../server/src/formats/pictures/path';
import type { ParadigmCell, ParadigmView } from '../../../server/src/protocol';
import { SourceLink } from './buttons';
import { usePaging } from './paging';

const changeIn = ({ text, from }: ParadigmCell['pieces'][number]): string =>
  `${from} → ${text
    .normalize('NFD')
    .replace(/[\u0300-\u0302]/g, '')
    .normalize()}`;

/** The table cut into morphemes. Each alternation has a colour of its own. */
export function ParadigmBlock({ view: { columns, rows } }: { view: ParadigmView }): VNode {
  const { shown, filter, more } = usePaging(rows, ({ gloss, stem }) => `${gloss} ${stem}`);
  const pieces = rows.flatMap(({ cells }) => cells.flatMap((cell) => cell.pieces));
  const changes = [...new Set(pieces.filter(({ from }) => from).map(changeIn))];
  const marked = (text: string, change: string): VNode => (
    <mark class={seriesOf(changes.indexOf(change))} title={change}>
      {text}
    </mark>
  );
  return (
    <div class="block">
      {filter}
      <div class="scroll">
        <table class="data paradigm">
          <thead>
            <tr>
              <td />
              <th scope="col">Stem</th>
              {columns.map(({ name, affixes }) => (
                <th scope="col">
                  {name} <span class="affixes">{affixes}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ gloss, stem, line, cells }) => (
              <tr>
                <td class="quiet">{gloss}</td>
                <th scope="row">
                  <SourceLink line={line}>{stem}</SourceLink>
                </th>
                {cells.map(({ pieces: own, state }) => (
                  <td>
                    {own.map((piece) => (piece.from ? marked(piece.text, changeIn(piece)) : piece.text))}
                    {state && <span class={`tag ${state === 'predicted' ? 'good' : 'bad'}`}>{state}</span>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
      <p class="changes">{changes.map((change) => marked(change, change))}</p>
    </div>
  );
}
