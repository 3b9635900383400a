import { groupBy, range } from '../../engine/lists';
import type { Finding } from '../../formats/finding';
import type { Sheet } from '../../formats/sheet/sheet';
import { nearlySame, squeezed } from '../../formats/notation/similar';
import { keyOf } from '../../formats/text';
import { renameEdits } from '../features/rename';
import { some } from '../wording';

/** What is odd about the rows and columns, whichever candidates win. */
export function checkLayout(sheet: Sheet): Finding[] {
  return [
    ...duplicateCandidates(sheet),
    ...missingColumns(sheet),
    ...unviolated(sheet),
    ...similarNames(sheet),
  ];
}

function duplicateCandidates({ tables }: Sheet): Finding[] {
  return tables
    .filter(({ comparative }) => !comparative)
    .flatMap(({ rows }) =>
      [...groupBy(rows, ({ candidate }) => keyOf(candidate.parse)).values()].filter(
        ({ length }) => length > 1,
      ),
    )
    .flatMap(([first, ...repeats]) =>
      repeats.map(({ span, candidate }): Finding => ({
        code: 'duplicate-candidate',
        span,
        message: `${candidate.parse} is already a candidate of this tableau, on line ${first.span.line + 1}.`,
        related: [{ span: first.span, message: 'The first one' }],
      })),
    );
}

function missingColumns({ tables, constraints }: Sheet): Finding[] {
  return [...groupBy(tables, ({ columns }) => columns)].flatMap(([columns, alike]) => {
    const present = new Set(columns);
    const missing = constraints.filter((_, c) => !present.has(c)).map(({ text }) => text);
    const message = `This tableau has no column for ${some(missing)}, so no candidate violates ${missing.length > 1 ? 'them' : 'it'} here.`;
    return missing.length === 0
      ? []
      : alike.map(({ input }): Finding => ({ code: 'missing-column', span: input.span, message }));
  });
}

function unviolated({ tables, constraints }: Sheet): Finding[] {
  if (tables.some(({ damaged }) => damaged) || tables.every(({ rows }) => rows.length === 0)) return [];
  return constraints
    .filter((_, c) => !tables.some(({ rows }) => rows.some(({ candidate }) => candidate.violations[c] !== 0)))
    .map(({ text, span }) => ({
      code: 'unviolated',
      span,
      message: `Nothing violates ${text}, so it decides nothing. Is its column still to be filled in?`,
    }));
}

export function similarNames(sheet: Sheet): Finding[] {
  const { constraints } = sheet;
  const together = constraints.map(() => new Uint8Array(constraints.length));
  for (const columns of new Set(sheet.tables.map((table) => table.columns))) {
    const indices = columns.filter((column) => typeof column === 'number');
    for (const a of indices) for (const b of indices) together[a][b] = 1;
  }
  const plain = constraints.map(({ text }) => squeezed(text));
  return constraints.flatMap(({ text, span }, later): Finding[] => {
    const first =
      constraints[range(later).find((c) => !together[later][c] && nearlySame(plain[c], plain[later])) ?? -1];
    if (!first) return [];
    return [
      {
        code: 'similar-name',
        span,
        message: `${text} and ${first.text} count as two constraints. Are they meant to be one?`,
        related: [{ span: first.span, message: first.text }],
        // The rarer spelling is the likelier slip.
        fixes: (sheet.layout === 'pipes'
          ? [
              [text, first.text],
              [first.text, text],
            ]
          : []
        )
          .map(([from, to]) => ({
            title: `Rename ${from} to ${to}`,
            edits: renameEdits(sheet, { kind: 'constraint', key: keyOf(from) }, to),
          }))
          .sort((a, b) => a.edits.length - b.edits.length),
      },
    ];
  });
}
