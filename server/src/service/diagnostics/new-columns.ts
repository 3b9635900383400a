/** For tableaux that are typed by hand: the conjunctions and clones of their columns under which a ranking fits. */
import { minimalSubset } from '../../engine/lists';
import { conflictUnder } from '../../engine/ot/conflict';
import { restrictionRows, type Erc, type Pair } from '../../engine/ot/erc';
import type { Candidate } from '../../engine/ot/model';
import { rcd } from '../../engine/ot/rcd';
import { comparativeRows, hasHiddenStructure } from '../../engine/ot/rows';
import { mapRows, tableGrids, writeGrid } from '../../formats/edits/grid';
import { settingEdit } from '../../formats/edits/settings';
import { isError, type Finding, type Fix } from '../../formats/finding';
import { bareForm } from '../../formats/notation/forms';
import { writeMarks } from '../../formats/notation/marks';
import { writeStrata } from '../../formats/notation/names';
import type { Sheet } from '../../formats/sheet/sheet';
import { writeHeaderName } from '../../formats/tableau/pipes';
import type { Study } from '../study/study';
import { varyingData } from '../study/variation';
import { namedStrata, some } from '../wording';

/** A larger file is not typed by hand, and the trials would hold up its findings. */
const MOST_ROWS = 500;
const MOST_TRIED = 12;
const MOST_OFFERED = 2;

interface NewColumn {
  readonly name: string;
  readonly title: string;
  marksOf(candidate: Candidate, input: string): number;
}

const morphemesOf = (input: string): string[] => bareForm(input).split(/[-+=]/).filter(Boolean);

function conjunctions(suspects: readonly number[], names: readonly string[]): NewColumn[] {
  return suspects.flatMap((a, i) =>
    suspects.slice(i + 1).map((b): NewColumn => {
      const name = `${names[a]} & ${names[b]}`;
      return {
        name,
        title: `Add the conjunction ${name}`,
        marksOf: ({ violations }) => Number(violations[a] > 0 && violations[b] > 0),
      };
    }),
  );
}

/** Pater's (2009) method: a clone is for morphemes that never stand where the original prefers a loser. */
function clone(
  c: number,
  name: string,
  pairs: readonly Pair[],
  works: (column: NewColumn) => boolean,
): NewColumn {
  const where = (side: 'w' | 'l'): Set<string> =>
    new Set(pairs.flatMap((pair) => (pair[side].includes(c) ? morphemesOf(pair.datum.tableau.input) : [])));
  const indexed = (morphemes: readonly string[]): NewColumn => ({
    name: `${name}(${morphemes.join(', ')})`,
    title: `Clone ${name} for ${some(morphemes)}`,
    marksOf: ({ violations }, input) =>
      morphemesOf(input).some((each) => morphemes.includes(each)) ? violations[c] : 0,
  });
  const against = where('l');
  const all = [...where('w')].filter((morpheme) => !against.has(morpheme));
  return indexed(works(indexed(all)) ? minimalSubset(all, (kept) => works(indexed(kept))) : []);
}

function adding(
  column: NewColumn,
  strata: readonly (readonly number[])[],
  { document: sheet, problem }: Study<Sheet>,
): Fix {
  const grids = tableGrids(sheet).flatMap(({ table: { input, columns, rows }, grid }) => {
    const cells = new Map(
      rows.map(({ span, candidate }) => [span.line, writeMarks(column.marksOf(candidate, input.text))]),
    );
    cells.set(input.span.line, writeHeaderName(column.name));
    const padded = (own: readonly string[]): string[] => columns.map((_, i) => own[i] ?? '');
    return writeGrid(
      sheet,
      mapRows(grid, (own, line) => [...padded(own), cells.get(line) ?? '']),
    );
  });
  const ranking = writeStrata(namedStrata(strata, [...problem.constraints, column.name]));
  return {
    title: column.title,
    edits: [...(sheet.settings.ranking ? [settingEdit(sheet, 'ranking', ranking)] : []), ...grids],
  };
}

function fixesFor(study: Study<Sheet>): Fix[] {
  const { constraints: names, restrictions } = study.problem;
  const size = names.length;
  const varying = varyingData(study);
  const pairs = comparativeRows({
    ...study.problem,
    data: study.problem.data.filter((datum) => !varying.has(datum)),
  });
  const rankedWith = (column: NewColumn): ReturnType<typeof rcd> => {
    const rows = pairs.map(({ w, l, winner, loser, datum: { tableau } }): Erc => {
      const lead = column.marksOf(loser, tableau.input) - column.marksOf(winner, tableau.input);
      return { w: lead > 0 ? [...w, size] : w, l: lead < 0 ? [...l, size] : l };
    });
    return rcd([...rows, ...restrictionRows(restrictions)], size + 1);
  };
  const works = (column: NewColumn): boolean =>
    !names.includes(column.name) && rankedWith(column).stuck.length === 0;
  const conflict = conflictUnder(restrictions, pairs, size) ?? [];
  const violated = conflict.flatMap((row) =>
    row.datum ? names.flatMap((_, c) => (row.loser.violations[c] > 0 ? c : [])) : [],
  );
  const suspects = [...new Set(violated)].sort((a, b) => a - b).slice(0, MOST_TRIED);
  return [conjunctions(suspects, names), suspects.map((c) => clone(c, names[c], pairs, works))].flatMap(
    (columns) =>
      columns
        .filter(works)
        .slice(0, MOST_OFFERED)
        .map((column) => adding(column, rankedWith(column).strata, study)),
  );
}

/** Adds them to each conflict, after its other fixes. */
export function withColumnsOffered(findings: readonly Finding[], study: Study<Sheet>): readonly Finding[] {
  const { layout, settings, tables, findings: faults } = study.document;
  const isTried =
    findings.some(({ code }) => code === 'incompatible') &&
    layout === 'pipes' &&
    !settings.grammar &&
    !faults.some(isError) &&
    tables.every(({ comparative, rows, written }) => !comparative && rows.length === written.length) &&
    tables.flatMap(({ rows }) => rows).length <= MOST_ROWS &&
    !study.problem.data.some(hasHiddenStructure);
  const fixes = isTried ? fixesFor(study) : [];
  return findings.map((each) =>
    each.code === 'incompatible' && fixes.length > 0
      ? { ...each, fixes: [...(each.fixes ?? []), ...fixes] }
      : each,
  );
}
