/** Tableaux as they print: what is typed, with what the ranking adds to it. */
import { Table } from '../../../engine/eval/table';
import { groupBy, minBy, range, sum } from '../../../engine/lists';
import { compare } from '../../../engine/ot/erc';
import { fromStrata, fromOrder, type Hierarchy } from '../../../engine/ot/hierarchy';
import { restricted } from '../../../engine/ot/partial-order';
import { provingRivals } from '../../../engine/ot/proving';
import { readCaption } from '../../../formats/notation/captions';
import { GLOSS } from '../../../formats/notation/forms';
import { type Letter, letterFor, withLetter } from '../../../formats/notation/marks';
import { OUTRANKS } from '../../../formats/notation/names';
import { readCandidate, type Role, SIGNS } from '../../../formats/notation/signs';
import type { Sheet, SheetTable } from '../../../formats/sheet/sheet';
import { tokenAt, type Token } from '../../../formats/text';
import { type PlainTable, type PlainRow, typedLetter } from '../../../formats/writers/plain-sheet';
import type {
  PaperItem,
  Place,
  PrintedColumn,
  PrintedRow,
  PrintedTableau,
  Prose,
  TableauView,
} from '../../../protocol';
import type { Study } from '../../study/study';
import { comparativeView, tableauView, fates } from '../../views/tableau';
import type { Material } from './material';
import type { Settings } from './options';

export interface Part {
  readonly item: PaperItem;
  readonly place?: Place;
  readonly isComparative?: boolean;
  /** Whether its rows were listed for the user. */
  readonly isListed?: boolean;
  /** Whether the ranking picks a row that has no sign in the file. */
  readonly isAtOdds?: boolean;
  /** The input or the word that it is about. */
  readonly subject?: string;
}

type Look = Pick<Settings, 'trim' | 'combination'>;

/** A table, and the hierarchy that it is judged by. One that is not ranked has only its columns from that. */
export interface Judged {
  readonly table: PlainTable;
  readonly hierarchy: Hierarchy;
  readonly isRanked: boolean;
}

export function partsOf(
  { sheet: { tables, constraints }, entries, fit, study }: Material,
  look: Look,
): Part[] {
  const { hierarchy = fromStrata([range(constraints.length)], constraints.length, 'any-order'), unranked } =
    fit();
  const { document } = study;
  const judged = tables.map((table, t) => ({
    table,
    hierarchy,
    isRanked: !unranked.has(entries[t].tableau),
    t,
  }));
  const tabled = [...groupBy(judged, ({ table }) => table.typed ?? table).values()].map((own) => {
    const [{ table, t }] = own;
    const part = table.typed?.comparative ? comparative(own, study) : violations(own[0], study, look);
    const { word, span } = entries[t];
    const gloss = word && new RegExp(GLOSS).exec(document.lines[span.line])?.[0];
    return { part, gloss, above: table.typed?.above, line: (table.typed?.input.span ?? span).line };
  });
  const printed = new Set(tables.map(({ typed }) => typed));
  const empty = (document.kind === 'tableaux' ? document.tables : [])
    .filter((table) => !printed.has(table))
    .map((table) => ({
      part: begun(table, constraints),
      gloss: undefined,
      above: table.above,
      line: table.input.span.line,
    }));
  const paragraphOf = ({ text, span }: Token): Part => ({
    item: { kind: 'paragraph', ...proseOf(text, constraints) },
    place: { line: span.line },
  });
  return [...tabled, ...empty]
    .sort((a, b) => a.line - b.line)
    .flatMap(({ part: { item, place, ...rest }, gloss, above = [], line }): Part[] => {
      const caption = above.at(-1);
      const input = gloss ? `${item.input} ${gloss}` : item.input;
      return [
        ...above.slice(0, -1).map(paragraphOf),
        {
          ...rest,
          subject: item.input,
          item: { ...item, caption: caption && proseOf(caption.text, constraints), input },
          place: { ...place, line, caption: caption?.span.line },
        },
      ];
    })
    .concat(((document.kind === 'tableaux' && document.below) || []).map(paragraphOf));
}

/** A header that has no rows yet. */
function begun({ input, columns }: SheetTable, names: readonly string[]): Tabled {
  const constraints = columns.flatMap((c) => (typeof c === 'number' ? [names[c]] : []));
  return {
    item: { kind: 'tableau', input: input.text, columns: columnsOf({ constraints, tied: [] }), rows: [] },
  };
}

/** A name that could be an ordinary word, as Onset could, counts only in a line that ranks. */
function proseOf(line: string, constraints: readonly string[]): Prose {
  const names = constraints.filter(
    (name) => line.includes(name) && (OUTRANKS.test(line) || !/^\p{L}\p{Ll}*$/u.test(name)),
  );
  return { ...readCaption(line), names };
}

type Tabled = Part & { readonly item: PrintedTableau };

function columnsOf({
  constraints,
  tied,
  weights,
}: Pick<TableauView, 'constraints' | 'tied' | 'weights'>): PrintedColumn[] {
  return constraints.map((name, c) => ({
    name,
    kind: 'constraint',
    isTied: tied.includes(c) || undefined,
    weight: weights?.[c],
  }));
}

function comparative(pairs: readonly Judged[], study: Study): Tabled {
  const [
    {
      table: { typed },
      hierarchy,
    },
  ] = pairs;
  const shown = restricted(hierarchy, (c) => typed!.columns.includes(c));
  const views = pairs.map(({ table: { input, rows } }) =>
    comparativeView(input, compare(rows[0].violations, rows[1].violations), shown, study),
  );
  const places = new Map(typed!.rows.map(({ span }, r) => [span.line, r]));
  const order = shown.strata.flat();
  const rows = typed!.written.flatMap(
    ({ span, label, letters, winner }): (PrintedRow & { line: number })[] => {
      const r = places.get(span.line);
      if (r === undefined && !winner) return [];
      const { sign, numbering, name } = readCandidate(tokenAt(0, 0, label));
      const judged = r !== undefined && pairs[r].isRanked ? views[r].rows[0] : undefined;
      const cells = order.map(
        (c, i) => judged?.cells[i] || (letters.find(({ constraint }) => constraint === c)?.letter ?? ''),
      );
      return [
        {
          line: span.line,
          numbering,
          sign: sign && SIGNS[sign.role],
          form: name.text,
          cells,
          shadedFrom: judged?.shadedFrom,
        },
      ];
    },
  );
  return {
    item: {
      kind: 'tableau',
      input: typed!.input.text,
      columns: columnsOf({ ...views[0], weights: undefined }),
      rows: rows.map((row) => ({ ...row, line: undefined })),
    },
    place: { rows: rows.map(({ line }) => line) },
    isComparative: true,
  };
}

export function violations(given: Judged, study: Study, { trim, combination }: Look): Tabled {
  const { table, hierarchy, isRanked } = asMeant(given);
  const { input, typed } = table;
  const isWeighted = hierarchy.reading === 'weights';
  const rows = trim && !isWeighted ? rowsThatMatter(table, hierarchy) : table.rows;
  const differ = (c: number): boolean =>
    rows.some(({ violations }) => violations[c] !== (isWeighted ? 0 : rows[0].violations[c]));
  const isTyped = (c: number): boolean => typed?.columns.includes(c) ?? true;
  const isTrimmed = trim && hierarchy.strata.flat().some(differ);
  const shown = restricted(hierarchy, (c) => differ(c) || (!isTrimmed && isTyped(c)));
  const order = shown.strata.flat();

  const heard = new Set(rows.filter(({ frequency }) => frequency > 0).map(({ overt }) => overt));
  const view = tableauView(input, rows, ({ overt }) => heard.has(overt), shown, study);
  const picked = new Set(rows.filter((_, r) => view.rows[r].wins).map(({ overt }) => overt));
  const signOf = (row: PlainRow, r: number): Role | undefined => {
    const role = row.typed?.sign?.role;
    if (!isRanked) return role ?? (row.frequency > 0 ? 'hand' : undefined);
    if (view.rows[r].wins) return role === 'bomb' ? role : 'hand';
    const isMissed = heard.has(row.overt) && !picked.has(row.overt) && (!isWeighted || heard.size === 1);
    return isMissed ? 'frown' : role === 'hand' ? undefined : role;
  };
  const attested = rows.filter((row, r) =>
    heard.size > 0 ? heard.has(row.overt) : isRanked && view.rows[r].wins,
  );
  const standard = attested.find((row) => view.rows[rows.indexOf(row)].wins) ?? attested[0];
  const letterOf = (row: PlainRow, c: number): Letter | undefined => {
    const own =
      combination && heard.size < 2 && standard && letterFor(standard.violations[c], row.violations[c]);
    return own && own !== 'e' ? own : typedLetter(row, c);
  };

  const asides = (['overt', 'freq'] as const).filter((column) => typed?.columns.includes(column));
  const totals = view.totals ?? [];
  return {
    item: {
      kind: 'tableau',
      input,
      columns: [
        ...asides.map((name): PrintedColumn => ({ name, kind: name === 'overt' ? name : 'outcome' })),
        ...columnsOf(view),
        ...totals.map((name): PrintedColumn => ({ name, kind: 'outcome' })),
      ],
      rows: rows.map((row, r) => {
        const { form, cells, totals: sums = [], shadedFrom } = view.rows[r];
        const role = signOf(row, r);
        return {
          numbering: row.typed?.numbering,
          sign: role && SIGNS[role],
          form,
          cells: [
            ...asides.map((name) => (name === 'overt' ? row.overt : String(row.typed?.frequency ?? ''))),
            ...cells.map((cell, i) =>
              withLetter(isRanked ? cell : cell.replace('!', ''), letterOf(row, order[i])),
            ),
            ...sums,
          ],
          shadedFrom: isRanked ? asides.length + shadedFrom : undefined,
        };
      }),
    },
    place: {
      rows: rows.map((row) => row.typed?.span.line),
      takesHand: typed && (study.document as Sheet).layout === 'pipes' && !typed.columns.includes('freq'),
    },
    isListed: !typed,
    isAtOdds:
      isRanked &&
      !isWeighted &&
      heard.size > 0 &&
      rows.some((row, r) => view.rows[r].wins && !heard.has(row.overt) && !row.typed?.sign),
  };
}

/** A tableau with a frown or a bomb shows a ranking that fails. Unless the hierarchy is one, it is that of its own columns. */
function asMeant(judged: Judged): Judged {
  const { table, hierarchy, isRanked } = judged;
  const { rows, typed } = table;
  const isFailure = rows.some((row) => row.typed?.sign && row.typed.sign.role !== 'hand');
  const fails = (under: Hierarchy): boolean =>
    fates(rows, under).some(({ wins }, r) => wins && rows[r].frequency === 0);
  if (!isFailure || hierarchy.reading === 'weights' || (isRanked && fails(hierarchy))) return judged;
  const own = fromOrder(
    typed!.columns.filter((column) => typeof column === 'number'),
    hierarchy.values.length,
  );
  return { table, hierarchy: own, isRanked: fails(own) };
}

/** Those that are attested, signed or picked, and the fewest rivals that prove what the others do. */
function rowsThatMatter({ input, rows }: PlainTable, hierarchy: Hierarchy): readonly PlainRow[] {
  const tableau = { input, candidates: new Table(rows) };
  const outcomes = fates(rows, hierarchy);
  const isAttested = rows.some(({ frequency }) => frequency > 0);
  const own = rows.filter(
    (row, r) => row.frequency > 0 || row.typed?.sign || (outcomes[r].wins && !isAttested),
  );
  const rivals = own.flatMap((winner) =>
    provingRivals({ tableau, overt: winner.overt, frequency: 1, acceptable: new Table([winner]) }, winner),
  );
  const kept = new Set([...own, ...rivals]);
  // A winner that no ranking can beat still deserves a rival.
  const nearest = minBy(
    rows.filter((row) => !kept.has(row)),
    ({ violations }) => sum(violations),
  );
  return rows.filter((row) => kept.has(row) || (kept.size < 2 && row === nearest));
}
