import { groupBy, range } from '../../engine/lists';
import type { Finding } from '../../formats/finding';
import { looksOf } from '../../formats/notation/lookalikes';
import { nearlySame, spellingOf } from '../../formats/notation/similar';
import type { Sheet } from '../../formats/sheet/sheet';
import { keyOf } from '../../formats/text';
import { renameEdits } from '../features/rename';
import { some } from '../wording';

/** What is odd about the rows and columns, whichever candidates win. */
export function checkLayout(sheet: Sheet): Finding[] {
  return [...withoutWinners(sheet), ...missingColumns(sheet), ...unviolated(sheet), ...similarNames(sheet)];
}

const HOW_TO_MARK: Record<string, string | undefined> = {
  OTSoft: 'Give one a frequency above zero.',
  Praat: 'The winners of an OTGrammar come from its PairDistribution.',
};

function withoutWinners({ tables, layout, settings }: Sheet): Finding[] {
  const advice = HOW_TO_MARK[layout] ?? 'Put -> or ☞ before one, or give one a frequency.';
  const open = tables.filter(
    ({ comparative, damaged, rows }) => !comparative && !damaged && !rows.some(({ winner }) => winner),
  );
  return open.map(({ input, rows }) => ({
    code: 'no-winner',
    span: input.span,
    message: `${input.text} has no ${rows.length > 0 || settings.grammar ? 'winner' : 'candidates'}, so it decides nothing.${rows.length > 0 ? ` ${advice}` : ''}`,
  }));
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

function similarNames(sheet: Sheet): Finding[] {
  const { constraints } = sheet;
  const together = constraints.map(() => new Uint8Array(constraints.length));
  for (const columns of new Set(sheet.tables.map((table) => table.columns))) {
    const indices = columns.filter((column) => typeof column === 'number');
    for (const a of indices) for (const b of indices) together[a][b] = 1;
  }
  const plain = constraints.map(({ text }) => spellingOf(text));
  const looks = constraints.map(({ text }) => looksOf(text));
  return constraints.flatMap(({ text, span }, later): Finding[] => {
    // Side by side, two names are meant to differ, unless nobody could see that they do.
    const isAlike = (c: number): boolean =>
      together[later][c] ? looks[c] === looks[later] : nearlySame(plain[c], plain[later]);
    const first = constraints[range(later).find(isAlike) ?? -1];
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
