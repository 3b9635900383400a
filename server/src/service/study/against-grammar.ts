/** Tableaux against the candidates that they leave out. */
import { Effort } from '../../engine/effort';
import { optimaUnder, winners } from '../../engine/eval/evaluate';
import { Table } from '../../engine/eval/table';
import { fromOrder, type Hierarchy } from '../../engine/ot/hierarchy';
import { profileKey, type Datum } from '../../engine/ot/model';
import { Rivals } from '../../engine/search/rivals';
import { solve } from '../../engine/search/solve';
import type { Finding } from '../../formats/finding';
import { EMPTY_FORM } from '../../formats/notation/forms';
import type { Sheet } from '../../formats/sheet/sheet';
import { joined } from './fsot-rows';
import type { Fitting } from './cure';
import type { Identified } from './joined';
import { CHECK_EFFORT } from './limits';
import { missingCandidates, outweighing, unusedAdvice, type Contest, type Open } from './missing-candidates';
import type { Phonology } from '../../engine/grammar/phonology';
import { claimOf, statedWeights } from './ranking-line';
import type { Sources } from './sources';
import { varies } from './variation';
import { tiesWith } from '../wording';

/** All that a `.fsot` grammar has against the tableaux: their cells, and their winners against every candidate. */
export function checkAgainstGrammar(sheet: Sheet, sources: Sources): Finding[] {
  const { phonology, tables, faults, findings } = joined(sheet, sources);
  if (!phonology) return [...faults, ...findings];
  const contests = contestsIn(tables);
  const claim = claimOf(sheet);
  const { order } = claim ? {} : fittingOf(contests, sheet);
  const ranking = order ? fromOrder(order) : claim;
  return [
    ...faults,
    ...findings,
    ...omissionsIn(tables, sheet, phonology),
    ...(ranking ? contests.flatMap((contest) => omittedTie(contest, ranking, phonology)) : []),
  ];
}

/** The candidates that some tableaux leave out, and that do their winners harm. */
export function omissionsIn(
  tables: readonly Identified[],
  sheet: Sheet,
  phonology: Phonology,
  fitting?: Fitting,
): Finding[] {
  const contests = contestsIn(tables);
  const weights = sheet.settings.ranking ? undefined : statedWeights(sheet);
  return weights
    ? outweighing(contests, weights, sheet, phonology)
    : missingCandidates(
        withAbsentees(contests, sheet),
        sheet,
        phonology,
        () => fitting ?? fittingOf(contests, sheet),
      );
}

/** The tableaux that have winners, all of which Gen gives. */
function contestsIn(tables: readonly Identified[]): Open[] {
  return tables
    .filter(
      ({ table, attested }) =>
        !table.damaged && attested.length > 0 && attested.every(({ parses }) => parses.length > 0),
    )
    .map(({ meanings, ...rest }): Open => ({ ...rest, present: [...meanings.values()].flat() }));
}

function dataOf({ attested, lattice: candidates }: Open): Datum[] {
  return attested.map(({ parses }) => ({
    tableau: { input: '', candidates },
    overt: '',
    frequency: 1,
    acceptable: new Table(parses),
  }));
}

const spaceOf = ({ constraints, restrictions }: Sheet): Parameters<typeof solve>[1] => ({
  constraints: constraints.map(({ text }) => text),
  restrictions,
});

function fittingOf(contests: readonly Open[], sheet: Sheet): Fitting {
  const data = contests.map(dataOf).filter((own) => !varies({ data: own }));
  const solution = solve(data.flat(), spaceOf(sheet), new Effort(CHECK_EFFORT));
  if (solution.kind === 'ranking') return { fits: true, order: solution.order };
  return solution.kind === 'conflict' ? { fits: false } : {};
}

/** The warning for a candidate that has no row, and that sounds unlike the winner although it has the very same marks. */
function omittedTie(
  { table, lattice, attested, present }: Open,
  ranking: Hierarchy,
  phonology: Phonology,
): Finding[] {
  const listed = [...present, ...attested.flatMap(({ parses }) => parses)];
  for (const group of optimaUnder(lattice, ranking)) {
    const marks = profileKey(group.example());
    const own = attested.find(({ parses }) => parses.some((parse) => profileKey(parse) === marks));
    const sounds = listed.flatMap((each) => (profileKey(each) === marks ? each.overt : []));
    const others = own && group.heardOtherThan([...new Set(sounds)]);
    if (!others || others.isEmpty) continue;
    const [rival, winner] = [others.example().parse, own.row.candidate.parse];
    const advice = unusedAdvice(table, others.example(), own.parses[0], phonology);
    const message = `This tableau leaves out ${rival || EMPTY_FORM}, which ${tiesWith(winner)}${advice}`;
    return [{ code: 'tie', span: own.row.span, message }];
  }
  return [];
}

/** Adds the contenders that each table leaves out. Of a vast lattice, only those are found that some ranking errs by. */
function withAbsentees(contests: readonly Open[], sheet: Sheet): Contest[] {
  const claim = claimOf(sheet);
  const rivals = new Rivals();
  const all = contests.map(dataOf);
  if (!claim && contests.some(({ lattice }) => lattice.isVast)) {
    for (const data of [
      ...all.flat().map((datum) => [datum]),
      all.filter(({ length }) => length === 1).flat(),
    ])
      solve(data, spaceOf(sheet), new Effort(CHECK_EFFORT), rivals);
  }
  return contests.map((contest, t) => {
    const { lattice, present, attested } = contest;
    const known = new Set([...present, ...attested.flatMap(({ parses }) => parses)].map(profileKey));
    const found = claim
      ? winners(lattice, claim).map((group) => group.example())
      : lattice.isVast
        ? all[t].flatMap((datum) => rivals.of(datum))
        : lattice.contenders();
    return { ...contest, absent: found.filter((rival) => !known.has(profileKey(rival))) };
  });
}
