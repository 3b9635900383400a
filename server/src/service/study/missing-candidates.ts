import { Effort } from '../../engine/effort';
import { bestInOrder, winners } from '../../engine/eval/evaluate';
import { Table } from '../../engine/eval/table';
import { groupBy, range, uniqueBy, minimalSubset } from '../../engine/lists';
import { minimalConflict } from '../../engine/ot/conflict';
import { compare, restrictionRows, type Erc } from '../../engine/ot/erc';
import type { Hierarchy } from '../../engine/ot/hierarchy';
import { profileKey, type Candidate, type Datum, type Restriction } from '../../engine/ot/model';
import { isCompatible } from '../../engine/ot/rcd';
import { boundersOf } from '../../engine/search/rivals';
import { solve } from '../../engine/search/solve';
import type { Finding } from '../../formats/finding';
import { EMPTY_FORM } from '../../formats/notation/forms';
import { writeMarks } from '../../formats/notation/marks';
import type { Column, Sheet, SheetRow, SheetTable } from '../../formats/sheet/sheet';
import { escapeCell, writeCandidateCell } from '../../formats/tableau/pipes';
import { gridsOf, writeGrid } from '../../formats/edits/grid';
import { condition, decimal, some } from '../wording';
import { claimOf } from './ranking-line';
import { MOST_EXPLAINED, CHECK_EFFORT } from './limits';
import { type Lattice, PathCandidate } from '../../engine/grammar/lattice';
import { harmony } from '../../engine/weighted/probability';
import type { Phonology } from '../../engine/grammar/phonology';
import { hasSegments } from '../../formats/segments/settings';
import { type Fitting, cureFor } from './cure';
import type { Attested } from './joined';
import { holds } from '../../engine/ot/partial-order';

/** A tableau beside all that its grammar generates, before any of the omitted candidates are looked for. */
export interface Open {
  readonly table: SheetTable;
  readonly lattice: Lattice;
  readonly attested: readonly Attested[];
  readonly present: readonly Candidate[];
}

export interface Contest extends Open {
  /** The contenders that it leaves out. */
  readonly absent: readonly Candidate[];
}

/** A winner against a candidate that its table leaves out. */
export interface Omission extends Erc {
  readonly table: SheetTable;
  readonly row: SheetRow;
  readonly winner: Candidate;
  readonly rival: Candidate;
}

export function omission(
  { table, attested }: Omit<Open, 'lattice'>,
  rival: Candidate,
  winner = attested[0].parses[0],
  row = attested[0].row,
): Omission {
  return { ...compare(winner.violations, rival.violations), table, row, winner, rival };
}

/** Whether one set of marks must win, so that each rival gives one ranking condition. */
function isPlain({ attested }: Contest): boolean {
  return new Set(attested.flatMap(({ parses }) => parses.map(profileKey))).size === 1;
}

/** For each table, one omitted candidate that beats the winner under the ranking line or, without it, breaks the analysis. */
export function missingCandidates(
  contests: readonly Contest[],
  sheet: Sheet,
  phonology: Phonology,
  findFitting: () => Fitting,
): Finding[] {
  const claim = claimOf(sheet);
  // A ranking line with a fault may be just what rules the omitted candidates out.
  if (!claim && sheet.settings.ranking) return [];
  const alone = contests.flatMap((contest) => (claim ? pickedBy(claim, contest) : bounding(contest)) ?? []);
  const { culprits, together } = claim
    ? { culprits: alone, together: false }
    : breaking(contests, alone, sheet);
  const fitting = claim && culprits.length > 0 ? findFitting() : {};
  return culprits.slice(0, MOST_EXPLAINED).map((each) => {
    const others = together ? culprits.filter((other) => other !== each) : [];
    if (!claim || each.w.length === 0)
      return findingOf(each, reasonOf(each, others, sheet), sheet, phonology);
    const bounders = fitting.fits
      ? undefined
      : boundersIn(contests.find(({ table }) => table === each.table)!);
    if (!bounders) return outranking(each, claim, sheet, phonology, fitting);
    const { parse } = each.row.candidate;
    const finding = findingOf(each, `beats ${parse} under the ranking line`, sheet, phonology);
    const names = bounders.map((bounder) => bounder.parse || EMPTY_FORM);
    return {
      ...finding,
      message: `${finding.message} No other ranking helps: ${parse} always loses to ${some(names, 'or')}.`,
    };
  });
}

/** Candidates that between them beat a tableau's one winner under every ranking, however it is parsed. */
function boundersIn({ attested: [{ parses }, ...variants], lattice }: Open): Candidate[] | undefined {
  const all = parses.map((parse) => boundersOf(parse, lattice));
  if (variants.length > 0 || all.includes(undefined)) return undefined;
  return uniqueBy((all as Candidate[][]).flat(), profileKey);
}

/** Names the grammar's constraints that have no column, and would prefer a winner to a rival. */
export function unusedAdvice(
  table: SheetTable,
  rival: Candidate,
  winner: Candidate,
  phonology: Phonology,
): string {
  const unused = phonology.unusedAgainst(
    phonology.inputOf(table.input.text),
    rival as PathCandidate,
    winner as PathCandidate,
  );
  return unused.length > 0 ? ` A column for ${some(unused, 'or')} could rule it out.` : '';
}

/** For each table with one marked winner, the omitted candidate that is more harmonic than all its rows. */
export function outweighing(
  contests: readonly Open[],
  weights: Hierarchy,
  sheet: Sheet,
  phonology: Phonology,
): Finding[] {
  // A reward for insertion leaves no candidate the best.
  if (weights.values.some((weight) => weight < 0)) return [];
  const harmonyOf = (candidate: Candidate): number => harmony(candidate, weights.values);
  const isMarked = ({ table, attested }: Open): boolean =>
    attested.length === 1 && !table.rows.some(({ frequency }) => frequency);
  return contests.filter(isMarked).flatMap((contest) => {
    const {
      lattice,
      present,
      attested: [{ row, parses }],
    } = contest;
    const rival = winners(lattice, weights)[0].example();
    if ([...present, ...parses].some((listed) => harmonyOf(listed) > harmonyOf(rival) - 1e-9)) return [];
    const winner = winners(new Table(parses), weights)[0].example();
    const reason = `beats ${row.candidate.parse} under the weights line: its harmony is ${decimal(harmonyOf(rival))}, against ${decimal(harmonyOf(winner))}`;
    return [findingOf(omission(contest, rival, winner), reason, sheet, phonology)];
  });
}

function pickedBy(claim: Hierarchy, contest: Contest): Omission | undefined {
  const { attested, present, absent } = contest;
  const parses = attested.flatMap((each) => each.parses);
  const picked = winners(new Table([...parses, ...present, ...absent]), claim).flatMap((group) =>
    group.all(),
  );
  const winner = bestInOrder(new Table(attested[0].parses), claim.strata.flat()).example();
  const omissions = absent
    .filter((rival) => isPlain(contest) || picked.includes(rival))
    .map((rival) => omission(contest, rival, winner));
  const fatal = omissions.filter((each) => !holds(each, claim));
  // Where a row of the table beats them all, the fault is a wrong winner.
  return fatal.find(({ rival }) => picked.includes(rival));
}

/** A candidate that beats every parse of an attested form under every ranking. */
function bounding(contest: Contest): Omission | undefined {
  for (const { row, parses } of contest.attested) {
    const rival = contest.absent.find((each) =>
      parses.every((parse) => omission(contest, each, parse).w.length === 0),
    );
    if (rival) return omission(contest, rival, parses[0], row);
  }
  return undefined;
}

/** Omitted candidates that make a file incompatible which is not so without them: each on its own, or else together. */
function breaking(
  contests: readonly Contest[],
  bounders: readonly Omission[],
  { constraints: { length: size }, restrictions }: Sheet,
): { culprits: readonly Omission[]; together: boolean } {
  const plain = contests.filter(isPlain);
  const listed = [
    ...restrictionRows(restrictions),
    ...plain.flatMap((contest) => contest.present.map((rival): Erc => omission(contest, rival))),
  ];
  if (!isCompatible(listed, size)) return { culprits: [], together: false };
  const culprits = new Map(bounders.map((each) => [each.table, each]));
  const omitted = plain.flatMap((contest) => contest.absent.map((rival) => omission(contest, rival)));
  for (const each of omitted)
    if (!culprits.has(each.table) && culprits.size < MOST_EXPLAINED && !isCompatible([...listed, each], size))
      culprits.set(each.table, each);
  if (culprits.size > 0) return { culprits: [...culprits.values()], together: false };
  const missing = new Set<Erc>(omitted);
  const joint = minimalConflict([...listed, ...omitted], size)?.filter((row): row is Omission =>
    missing.has(row),
  );
  const single = contests.filter((contest) => isPlain(contest) || contest.attested.length === 1);
  return {
    culprits: joint ?? (single.length > plain.length ? searched(single, size, restrictions) : []),
    together: true,
  };
}

/** The same where parses are hidden, by a search. Nothing is claimed where that stops at its limit. */
function searched(
  contests: readonly Contest[],
  size: number,
  restrictions: readonly Restriction[],
): Omission[] {
  const space = { constraints: range(size).map(String), restrictions };
  const effort = new Effort(CHECK_EFFORT);
  const outcome = (added: readonly Omission[]): string => {
    const rivals = groupBy(added, ({ table }) => table);
    const data = contests.map(({ table, attested: [{ parses }], present }): Datum => {
      const rows = [...parses, ...present, ...(rivals.get(table) ?? []).map(({ rival }) => rival)];
      return {
        tableau: { input: '', candidates: new Table(rows) },
        overt: '',
        frequency: 1,
        acceptable: new Table(parses),
      };
    });
    return solve(data, space, effort).kind;
  };
  const omitted = contests.flatMap((contest) => contest.absent.map((rival) => omission(contest, rival)));
  const conflicts = (some: readonly Omission[]): boolean => outcome(some) === 'conflict';
  return conflicts(omitted) && outcome([]) === 'ranking' ? minimalSubset(omitted, conflicts) : [];
}

function reasonOf(omitted: Omission, others: readonly Omission[], sheet: Sheet): string {
  const { parse } = omitted.row.candidate;
  const names = sheet.constraints.map(({ text }) => text);
  if (omitted.w.length === 0) return `beats ${parse} under every ranking`;
  const jointly =
    others.length > 0 ? `, once ${some(others.map((other) => other.rival.parse))} is added too` : '';
  return `needs ${condition(omitted, names)} to lose, which the other rows rule out${jointly}`;
}

const nameOf = ({ parse, overt }: Candidate, { settings }: Sheet): string =>
  `${parse || EMPTY_FORM}${overt === parse || hasSegments(settings) ? '' : ` [${overt}]`}`;

/** The finding for a candidate that wins under the ranking line, and that another ranking would beat. */
export function outranking(
  omitted: Omission,
  claim: Hierarchy,
  sheet: Sheet,
  phonology: Phonology,
  fitting?: Fitting,
): Finding {
  const names = sheet.constraints.map(({ text }) => text);
  const { advice, fixes } = cureFor(omitted, claim, names, sheet, fitting);
  const plain = findingOf(omitted, '', sheet, phonology);
  const message = `${nameOf(omitted.rival, sheet)} wins: ${advice}. This tableau leaves it out.`;
  return { ...plain, message, fixes: [...plain.fixes!, ...fixes] };
}

export function findingOf(
  { table, row, rival, winner }: Omission,
  reason: string,
  sheet: Sheet,
  phonology: Phonology,
): Finding {
  const advice = unusedAdvice(table, rival, winner, phonology);
  const grid = gridsOf(sheet).find(({ lines }) => lines.includes(table.input.span.line))!;
  const written: Partial<Record<Column, string>> = {
    candidate: writeCandidateCell(rival.parse),
    overt: escapeCell(rival.overt || EMPTY_FORM),
  };
  const isCounted = table.rows.some((each) => each.isCounted && each.candidate.violations.some(Boolean));
  const cells = table.columns.map((c) =>
    typeof c === 'number' ? writeMarks(isCounted ? 0 : rival.violations[c]) : (written[c] ?? ''),
  );
  return {
    code: 'missing-candidate',
    span: row.span,
    message: `This tableau leaves out ${nameOf(rival, sheet)}, which ${reason}.${advice}`,
    fixes: [
      {
        title: `Add a row for ${rival.parse || EMPTY_FORM}`,
        edits: writeGrid(sheet, { ...grid, rows: [...grid.rows, cells] }),
      },
    ],
  };
}
