import * as z from 'zod';
import { Effort } from '../../engine/effort';
import { range } from '../../engine/lists';
import { compare, restrictionRows } from '../../engine/ot/erc';
import { fromOrder, fromStrata, type Hierarchy } from '../../engine/ot/hierarchy';
import { rcd } from '../../engine/ot/rcd';
import { comparativeRows, hasHiddenStructure } from '../../engine/ot/rows';
import { Refusal } from '../../engine/refusal';
import { solve } from '../../engine/search/solve';
import { writeFoma } from '../../formats/fsot/foma';
import { writeCsv, writeOtsoft } from '../../formats/writers/delimited';
import { plainSheetOf, type PlainSheet } from '../../formats/writers/plain-sheet';
import { writeOtGrammar, writePairDistribution } from '../../formats/writers/praat';
import { writeTableau } from '../../formats/writers/tableau';
import { writeHtml, writeHtmlTables, writeLatex } from '../../formats/writers/typeset';
import type { Action, NewFile, TableauView } from '../../protocol';
import { CONSTRAINTS, option, type Analysis, type Result } from '../analysis';
import { CHECK_EFFORT } from '../checks/verdict';
import { varies } from '../checks/winners';
import { grammarStudy, refuseUnlessSummed } from '../grammar-study';
import { compiled } from '../grammars';
import { documentOf, stemOf, type Sources } from '../sources';
import type { Study } from '../study';
import { actions, text } from '../views/blocks';
import { plainText } from '../views/plain-text';
import { comparativeView, tableauView } from '../views/tableau';
import { namedStrata, some } from '../wording';
import { DEFAULT_BOUND, HIERARCHY } from './compile';
import { contenderSheet, contendersOf } from './contenders';
import { studyAndHierarchy } from './eval';

interface Material {
  /** With the file's own hierarchy, if any. */
  readonly sheet: PlainSheet;
  /** With a ranking that fits, where the file states none. */
  readonly ranked: () => PlainSheet;
  readonly views: () => TableauView[];
}

interface Target {
  readonly title: string;
  readonly extension: string;
  readonly write: (material: Material) => string;
  /** What of a sheet it has no place for. */
  readonly drops?: readonly ('winners' | 'faithfulness' | 'restrictions' | 'hierarchy')[];
  /** Whether two rows in a row that name the same input belong to one tableau. */
  readonly joins?: boolean;
}

/** The one table of formats that tableaux are written in. */
const TARGETS = {
  tableau: { title: '.tableau', extension: 'tableau', write: ({ sheet }) => writeTableau(sheet) },
  otsoft: {
    title: 'OTSoft',
    extension: 'txt',
    write: ({ sheet }) => writeOtsoft(sheet),
    joins: true,
    drops: ['faithfulness', 'restrictions', 'hierarchy'],
  },
  csv: {
    title: 'CSV',
    extension: 'csv',
    write: ({ sheet }) => writeCsv(sheet),
    joins: true,
    drops: ['faithfulness', 'restrictions', 'hierarchy'],
  },
  praat: {
    title: 'Praat',
    extension: 'OTGrammar',
    write: ({ ranked }) => writeOtGrammar(ranked()),
    drops: ['winners', 'faithfulness'],
  },
  'praat-pairs': {
    title: 'Praat’s pairs',
    extension: 'PairDistribution',
    write: ({ sheet }) => writePairDistribution(sheet),
  },
  latex: { title: 'LaTeX', extension: 'tex', write: ({ views }) => writeLatex(views()) },
  html: { title: 'HTML', extension: 'html', write: ({ views }) => writeHtml(views()) },
} satisfies Record<string, Target>;

type TargetId = keyof typeof TARGETS;
const MOST_SHOWN = 20;

const options = z.object({
  to: option(
    z.enum([...(Object.keys(TARGETS) as TargetId[]), 'foma']).optional(),
    'Format',
    'the format to write',
  ),
  hierarchy: HIERARCHY,
  constraints: CONSTRAINTS,
});

export const convert: Analysis<typeof options> = {
  id: 'convert',
  summary: 'write a file in another format',
  command: 'Export or Copy for Word…',
  kinds: ['tableaux', 'words', 'grammar'],
  writes: true,
  options,
  run({ sources, visual }, settings) {
    const isGrammar = documentOf(sources.main).kind === 'grammar';
    if (!settings.to && !visual)
      throw new Refusal(`--to is needed: one of ${[...Object.keys(TARGETS), 'foma'].join(', ')}.`);
    if (settings.to === 'foma' || (isGrammar && !settings.to)) return toFoma(sources, settings.hierarchy);
    const { study, hierarchy } = studyAndHierarchy(sources, settings);
    const { document } = study;
    const own =
      document.kind === 'tableaux'
        ? plainSheetOf(document)
        : contenderSheet(study, contendersOf(study, sources));
    const sheet =
      settings.hierarchy || document.kind === 'words'
        ? { ...own, hierarchy, claimed: hierarchy?.reading === 'any-order' }
        : own;
    const ranked = (): PlainSheet => ({ ...sheet, hierarchy: hierarchy ?? fittingRanking(study) });
    const material: Material = { sheet, ranked, views: () => viewsOf(ranked(), study) };
    const id = settings.to ?? 'latex';
    const target: Target = TARGETS[id];
    const notes = notesOn(target, sheet, document.kind === 'words');
    const fileOf = ({ extension, write }: Target): NewFile => ({
      name: `${stemOf(sources.main.name)}.${extension}`,
      text: write(material),
    });
    return {
      title: 'Export',
      controls: [
        {
          key: 'to',
          value: id,
          choices: Object.entries(TARGETS).map(([value, { title }]) => ({ value, label: title })),
        },
        'hierarchy',
      ],
      output: () => target.write(material),
      printsOutput: true,
      notes,
      json: () => ({ format: id, text: target.write(material), notes }),
      blocks() {
        const views = material.views();
        const save: Action = {
          kind: 'files',
          title: `Save as ${target.title}`,
          files: [target, ...(id === 'praat' ? [TARGETS['praat-pairs']] : [])].map(fileOf),
        };
        const copy: Action = {
          kind: 'copy',
          title: 'Copy for Word',
          html: writeHtmlTables(views),
          text: plainText({ blocks: views }),
        };
        const cut =
          views.length > MOST_SHOWN
            ? [text(`The first ${MOST_SHOWN} of ${views.length} tableaux are shown.`, 'quiet')]
            : [];
        return [
          actions(save, copy),
          ...notes.map((note) => text(note, 'quiet')),
          ...cut,
          ...views.slice(0, MOST_SHOWN),
        ];
      },
    };
  },
};

function notesOn({ title, drops = [], joins }: Target, sheet: PlainSheet, fromGrammar: boolean): string[] {
  const lost = {
    winners:
      sheet.tables.some(({ rows }) => rows.some(({ frequency }) => frequency > 0)) &&
      'the winners (they go in the PairDistribution, which --to praat-pairs writes)',
    faithfulness: sheet.faithfulness && 'which constraints are faithfulness',
    restrictions: sheet.restrictions.length > 0 && 'the restrictions',
    hierarchy: sheet.hierarchy && 'the ranking or weights',
  };
  const repeated = sheet.tables.find(
    ({ input, rows }, t) => rows.length === 1 && sheet.tables[t + 1]?.input === input,
  );
  const missing = drops.flatMap((part) => lost[part] || []);
  return [
    ...(missing.length > 0 ? [`${title} has no place for ${some(missing, 'or')}.`] : []),
    ...(fromGrammar
      ? ['Only the contenders are written. That is enough for rankings, and not for weights.']
      : []),
    ...(joins && repeated
      ? [`${title} parts tableaux by their inputs, so the two for ${repeated.input} will be read as one.`]
      : []),
  ];
}

function fittingRanking({ problem, entries }: Study): Hierarchy | undefined {
  const size = problem.constraints.length;
  if (
    problem.data.length === 0 ||
    entries.some(varies) ||
    problem.data.some(({ acceptable }) => acceptable.isEmpty)
  )
    return undefined;
  if (problem.data.some(hasHiddenStructure)) {
    const solution = solve(problem.data, problem, new Effort(CHECK_EFFORT));
    return solution.kind === 'ranking' ? fromOrder(solution.order) : undefined;
  }
  const { strata, stuck } = rcd(
    [...comparativeRows(problem), ...restrictionRows(problem.restrictions)],
    size,
  );
  return stuck.length === 0 ? fromStrata(strata, size, 'any-order') : undefined;
}

/** With no hierarchy, the columns stay in the file's order, and the hand points at what the file marks. */
function viewsOf({ tables, hierarchy, constraints }: PlainSheet, study: Study): TableauView[] {
  const size = constraints.length;
  const order = hierarchy ?? fromStrata([range(size)], size, 'any-order');
  const isComparative = (t: number): boolean =>
    study.document.kind === 'tableaux' && study.entries[t]?.tableau.comparative === true;
  const views: TableauView[] = [];
  tables.forEach(({ input, rows }, t) => {
    if (isComparative(t)) {
      const view = comparativeView(input, compare(rows[0].violations, rows[1].violations), order, study);
      const own = view.rows.map((row) =>
        hierarchy
          ? { ...row, wins: false }
          : {
              ...row,
              wins: false,
              shadedFrom: size,
              fatal: undefined,
              cells: row.cells.map((cell) => cell.replace('!', '')),
            },
      );
      views.push({
        ...view,
        weights: undefined,
        rows: isComparative(t - 1) ? [...views.pop()!.rows, ...own] : own,
      });
      return;
    }
    const heard = new Set(rows.filter(({ frequency }) => frequency > 0).map(({ overt }) => overt));
    const view = tableauView(input, rows, ({ overt }) => heard.has(overt), order, study);
    const picked = new Set(rows.filter((_, r) => view.rows[r].wins).map(({ overt }) => overt));
    const plain = view.rows.map((row, r) =>
      hierarchy
        ? {
            ...row,
            wanted:
              row.wanted && (order.reading !== 'weights' || heard.size === 1) && !picked.has(rows[r].overt),
          }
        : {
            ...row,
            wins: rows[r].frequency > 0,
            wanted: false,
            fatal: undefined,
            shadedFrom: size,
            cells: row.cells.map((cell) => cell.replace('!', '')),
          },
    );
    views.push({ ...view, rows: plain });
  });
  return views;
}

function toFoma(sources: Sources, hierarchyPath?: string): Result {
  const { file, grammar, hierarchy } = grammarStudy(sources, hierarchyPath);
  if (hierarchy) refuseUnlessSummed(hierarchy, 'matching');
  const method = { evaluator: 'matching', precision: 1, bound: DEFAULT_BOUND } as const;
  const script = writeFoma(
    file,
    grammar,
    compiled(file).machines,
    hierarchy && {
      strata: namedStrata(
        hierarchy.strata,
        grammar.constraints.map(({ name }) => name),
      ),
      method,
    },
  );
  const notes = hierarchy
    ? [
        'The script ranks by matching at precision 1, which may not be exact. “otlab compile --format foma” writes one and checks it.',
      ]
    : [];
  return {
    title: 'Export',
    controls: ['hierarchy'],
    output: () => script,
    printsOutput: true,
    notes,
    json: () => ({ format: 'foma', text: script, notes }),
    blocks: () => [
      actions({
        kind: 'files',
        title: 'Save as a foma script',
        files: [{ name: `${stemOf(sources.main.name)}.foma`, text: script }],
      }),
      ...notes.map((note) => text(note, 'warning')),
    ],
  };
}
