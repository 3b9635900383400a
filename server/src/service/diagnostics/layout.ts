import { groupBy, range } from '../../engine/lists';
import { profileKey } from '../../engine/ot/model';
import { readAs, type Finding } from '../../formats/finding';
import { looksOf } from '../../formats/notation/lookalikes';
import { comparableName, nearlySame } from '../../formats/notation/similar';
import type { Sheet } from '../../formats/sheet/sheet';
import { keyOf, linesOf, type Token } from '../../formats/text';
import { renameEdits } from '../../formats/edits/rename';
import { isCountedLive } from '../study/grammars';
import { some } from '../wording';
import { doubtfulCells } from './doubtful-cells';

/** What is odd about the rows and columns, whichever candidates win. */
export function checkLayout(sheet: Sheet): Finding[] {
  // Marks that OT Lab counts need no column, and no name of theirs is a slip.
  if (isCountedLive(sheet)) return [...withoutWinners(sheet), ...doubtfulCells(sheet)];
  return [
    ...withoutWinners(sheet),
    ...withoutRivals(sheet),
    ...similarTokens(sheet),
    ...missingColumns(sheet),
    ...unviolated(sheet),
    ...doubtfulCells(sheet),
    ...similarNames(sheet),
  ];
}

const HOW_TO_MARK: Record<string, string | undefined> = {
  OTSoft: 'Give one a frequency above zero.',
  Praat: 'The winners of an OTGrammar come from its PairDistribution.',
};

function withoutWinners({ tables, layout }: Sheet): Finding[] {
  const advice = HOW_TO_MARK[layout] ?? 'Put -> or ☞ before one, or give one a frequency.';
  const open = tables.filter(
    ({ comparative, damaged, rows }) => !comparative && !damaged && !rows.some(({ winner }) => winner),
  );
  return open.map(({ input, written }) => ({
    code: 'no-winner',
    span: input.span,
    message:
      written.length > 0
        ? `${input.text} has no winner, so nothing is learnt from ${linesOf(written.map(({ span }) => span))}. ${advice}`
        : `${input.text} has no candidates yet.`,
  }));
}

/** Where rows name their inputs, one that is misspelt becomes a tableau of its own. */
function withoutRivals({ tables, layout }: Sheet): Finding[] {
  const alone = tables.filter(({ rows, damaged }) => layout === 'OTSoft' && rows.length === 1 && !damaged);
  const spans = alone.flatMap(({ written }) => written.map(({ span }) => span));
  return spans.length > 0
    ? [
        readAs(
          spans[0],
          `An input with just one candidate decides nothing: ${some(alone.map(({ input }) => input.text))}, on ${linesOf(spans)}.`,
        ),
      ]
    : [];
}

/** Letter case tells forms apart. Among tokens that were typed one by one, it is more often a slip. */
function similarTokens({ tables, layout }: Sheet): Finding[] {
  if (layout !== 'OTSoft' || tables.every(({ rows, written }) => rows.length === written.length)) return [];
  const loosely = (form: string): string =>
    looksOf(form)
      .toLowerCase()
      .replace(/[.,;]$/, '');
  const slips = (forms: readonly Token[], kindOf: (form: Token, i: number) => string): Finding[] =>
    [...groupBy(forms.keys(), (i) => kindOf(forms[i], i)).values()].flatMap(([first, ...rest]) =>
      rest
        .filter((i) => forms[i].text !== forms[first].text)
        .map((i) =>
          readAs(
            forms[i].span,
            `${forms[i].text} is read as another form than the ${forms[first].text} of line ${forms[first].span.line + 1}.`,
          ),
        ),
    );
  return [
    ...slips(
      tables.map(({ input }) => input),
      ({ text }) => loosely(text),
    ),
    ...tables.flatMap(({ rows }) =>
      slips(
        rows.map(({ candidate, span }) => ({ text: candidate.parse, span })),
        ({ text }, r) => `${loosely(text)} ${profileKey(rows[r].candidate)}`,
      ),
    ),
  ];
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
  const plain = constraints.map(({ text }) => comparableName(text));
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
