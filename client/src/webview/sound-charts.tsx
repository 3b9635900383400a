import type { VNode } from 'preact';
import type { SoundChart } from '../../../server/src/protocol';
import { MIDDLE } from '../../../server/src/formats/pictures/picture';

interface Props {
  readonly chart: SoundChart;
  readonly draw: (name: string) => VNode;
}

function Sides({ cell, draw }: { cell: readonly (readonly string[])[]; draw: Props['draw'] }): VNode {
  return (
    <>
      {cell.map((side) => (
        <span>{side.map(draw)}</span>
      ))}
    </>
  );
}

export function ConsonantChart({ chart: { columns, rows }, draw }: Props): VNode {
  return (
    <table class="consonants" aria-label="Consonants">
      <thead>
        <tr>
          <td />
          {columns.map((label) => (
            <th scope="col">{label}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, cells }) => (
          <tr>
            <th scope="row">{label}</th>
            {cells.map((cell) => (
              <td>
                <div class="sides">
                  <Sides cell={cell} draw={draw} />
                </div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const BACKNESS = ['front', 'central', 'back'];
const [HEADING, LABELS, ROW, SLANT] = [20, 66, 38, 60];

/** About how wide some segments' buttons are. */
const widthOf = (names: readonly string[]): number =>
  names.reduce((width, name) => width + 20 + 8 * name.replace(/\p{M}/gu, '').length, 8);

/** The IPA's trapezium, as wide as its fullest cells need. */
export function VowelChart({ chart: { columns, rows }, draw }: Props): VNode {
  const cells = rows.flatMap((row, r) =>
    row.cells.flatMap((cell, c) =>
      cell.flat().length > 0 ? { cell, r, b: BACKNESS.indexOf(columns[c]) } : [],
    ),
  );
  const widest = (b: number, side: number): number =>
    Math.max(20, ...cells.map((each) => (each.b === b ? widthOf(each.cell[side]) : 0)));
  const gap = Math.max(55, widest(0, 1) + widest(1, 0), widest(1, 1) + widest(2, 0));
  const last = Math.max(1, rows.length - 1);
  const left = LABELS + widest(0, 0);
  const x = (r: number, b: number): number => left + b * gap + SLANT * (1 - (1 - r / last) * (1 - b / 2));
  const y = (r: number): number => HEADING + ROW / 2 + r * ROW;
  const [width, height] = [x(0, 2) + widest(2, 1), y(last) + ROW / 2];
  return (
    <div class="vowels" role="group" aria-label="Vowels" style={{ width: `${width}px` }}>
      <svg width={width} height={height} aria-hidden>
        {BACKNESS.map((label, b) => (
          <>
            {(b !== 1 || columns.includes(label)) && (
              <line x1={x(0, b)} y1={y(0)} x2={x(last, b)} y2={y(last)} />
            )}
            <text class="centre" x={x(0, b)} y={14}>
              {columns.includes(label) && label}
            </text>
          </>
        ))}
        {Array.from({ length: last + 1 }, (_, r) => (
          <>
            <line x1={x(r, 0)} y1={y(r)} x2={x(r, 2)} y2={y(r)} />
            <text y={y(r)} dy={MIDDLE}>
              {rows[r]?.label}
            </text>
          </>
        ))}
        {cells.map(({ r, b }) => (
          <circle cx={x(r, b)} cy={y(r)} r={3} />
        ))}
      </svg>
      {cells.map(({ cell, r, b }) => (
        <div
          class="point"
          role="group"
          aria-label={`${rows[r].label} ${BACKNESS[b]}`}
          style={{ left: `${x(r, b)}px`, top: `${y(r)}px` }}
        >
          <Sides cell={cell} draw={draw} />
        </div>
      ))}
    </div>
  );
}
