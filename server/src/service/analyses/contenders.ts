import * as z from 'zod';
import { winners } from '../../engine/eval/evaluate';
import { Table } from '../../engine/eval/table';
import { cached, range, uniqueBy } from '../../engine/lists';
import { fromStrata, type Hierarchy, type Reading } from '../../engine/ot/hierarchy';
import type { Candidate, Candidates } from '../../engine/ot/model';
import { Refusal } from '../../engine/refusal';
import type { Finding } from '../../formats/finding';
import { formKey } from '../../formats/notation/forms';
import { pathOf } from '../../formats/settings';
import { plural } from '../../formats/text';
import { relocated, type PlainSheet, type PlainTable } from '../../formats/writers/plain-sheet';
import { writeTableau } from '../../formats/writers/tableau';
import { TARGETS } from '../../formats/writers/targets';
import type { Block, TableauView } from '../../protocol';
import { CONSTRAINTS, type Analysis, type Destination } from '../analysis';
import { TableauGrammar } from '../grammar-tableaux';
import { refuseErrors, stemOf, type Sources } from '../sources';
import type { Entry, Study } from '../study';
import { actions, text } from '../views/blocks';
import { tableauView } from '../views/tableau';
import { studyAndHierarchy } from './eval';

/** The most candidates to list that share one violation profile. */
const MOST_TIED = 100;
const MOST_DRAWN = 30;

interface Listing {
  readonly contenders: readonly Candidate[];
  /** Whether more candidates tie with some of these than are listed. */
  readonly truncated: boolean;
}

function list(candidates: Candidates, size: number): Listing {
  const groups = candidates
    .optima([range(size)])
    .map((group) => ({ forms: group.shortest(MOST_TIED + 1), violations: group.example().violations }));
  const contenders = groups.flatMap(({ forms, violations }) =>
    forms.slice(0, MOST_TIED).map((form) => ({ ...form, violations })),
  );
  return {
    contenders: contenders.sort((a, b) => a.parse.length - b.parse.length),
    truncated: groups.some(({ forms }) => forms.length > MOST_TIED),
  };
}

/** Each entry's contenders: among all that the grammar generates, or else among the table's rows. */
export function contendersOf(study: Study, sources: Sources): (entry: Entry) => Listing {
  const findings: Finding[] = [];
  const grammar =
    study.document.kind === 'tableaux' ? TableauGrammar.of(study.document, sources, findings) : undefined;
  refuseErrors(sources.main, findings);
  const known = new Map<object, Listing>();
  return ({ tableau, span }) =>
    cached(known, tableau, () => {
      const candidates = grammar?.latticeOf(tableau.input) ?? tableau.candidates;
      if (typeof candidates === 'string')
        throw new Refusal(`${sources.main.name}:${span.line + 1}: ${candidates}`);
      return list(candidates, study.problem.constraints.length);
    });
}

export function distinctEntries({ entries }: Study): Entry[] {
  return uniqueBy(entries, ({ tableau, data }) => data[0] ?? tableau);
}

/**
 * A tableau of contenders for each distinct entry. What is heard is marked, and added if it is no contender. For an
 * input alone, the hierarchy's winners are marked.
 */
export function contenderSheet(
  study: Study,
  listingOf: (entry: Entry) => Listing,
  hierarchy?: Hierarchy,
): PlainSheet {
  const { document, problem } = study;
  const matches = ({ parse, overt }: Candidate, heard: string): boolean =>
    [parse, overt].some((form) => formKey(form) === formKey(heard));
  const tables = distinctEntries(study).map((entry): PlainTable => {
    const { contenders } = listingOf(entry);
    const losing = entry.data.filter(
      ({ overt, acceptable }) => !acceptable.isEmpty && !contenders.some((each) => matches(each, overt)),
    );
    const rows = [...contenders, ...losing.map(({ acceptable }) => acceptable.example())];
    const predicted = hierarchy && entry.data.length === 0 ? winners(new Table(rows), hierarchy) : [];
    const marked = new Map([
      ...predicted.flatMap((group) => group.all()).map((row) => [row, 1] as const),
      ...entry.data.map(
        ({ overt, frequency }) => [rows.find((row) => matches(row, overt)), frequency] as const,
      ),
    ]);
    return {
      input: entry.tableau.input,
      remark: entry.word?.text,
      rows: rows.map((row) => ({
        parse: row.parse,
        overt: row.overt,
        violations: row.violations,
        frequency: marked.get(row) ?? 0,
      })),
    };
  });
  // A ranking line lets its ties fall either way, so it stands for summed strata only where that picks the same.
  const picks = ({ rows }: PlainTable, reading: Reading): string =>
    winners(new Table(rows), { ...hierarchy!, reading })
      .flatMap((group) => group.all().map(({ parse }) => parse))
      .sort()
      .join('\n');
  const claimed =
    hierarchy?.reading === 'any-order' ||
    (hierarchy?.reading === 'sum' &&
      tables.every((table) => picks(table, 'sum') === picks(table, 'any-order')));
  return {
    constraints: problem.constraints,
    tables,
    hierarchy,
    claimed,
    restrictions: problem.restrictions,
    faithfulness: study.faithfulness,
    // Without their secondary stresses, the overt forms are not the grammar's.
    grammar:
      document.kind === 'words' && document.secondaryUnmarked
        ? undefined
        : pathOf(document.settings.grammar)?.text,
    contendersOnly: true,
  };
}

const options = z.object({ constraints: CONSTRAINTS });

export const contenders: Analysis<typeof options> = {
  id: 'contenders',
  summary: 'list every candidate that wins under some ranking',
  command: 'Write the Contenders as Tableaux',
  kinds: ['words', 'tableaux'],
  writes: { endings: { tableau: TARGETS.tableau.endings } },
  question: 'machines',
  options,
  fields: () => [],
  run({ sources, visual }, settings) {
    const { study, hierarchy } = studyAndHierarchy(sources, { ...settings, unchecked: true });
    const names = study.problem.constraints;
    const listingOf = contendersOf(study, sources);
    const output = (destination?: Destination): string =>
      writeTableau(relocated(contenderSheet(study, listingOf, hierarchy), destination));
    const view = (entry: Entry): TableauView => {
      const unranked = tableauView(
        entry.tableau.input,
        listingOf(entry).contenders,
        () => false,
        fromStrata([range(names.length)], names.length, 'any-order'),
        study,
      );
      return { ...unranked, rows: unranked.rows.map((row) => ({ ...row, wins: false })) };
    };
    return {
      title: 'Contenders',
      output,
      json: () => ({
        results: study.entries.map((entry) => ({
          input: entry.text,
          contenders: listingOf(entry).contenders.map(({ parse, overt, violations }) => ({
            parse,
            overt,
            violations: Object.fromEntries(names.map((name, c) => [name, violations[c]])),
          })),
          truncated: listingOf(entry).truncated,
        })),
      }),
      blocks() {
        const distinct = uniqueBy(study.entries, ({ tableau }) => tableau);
        const shown = visual ? distinct.slice(0, MOST_DRAWN) : distinct;
        const cut = shown.length < distinct.length ? ` The first ${shown.length} are shown.` : '';
        return [
          text(
            `For ${plural(distinct.length, 'input')}, every candidate that wins under some ranking.${cut}`,
          ),
          ...(visual
            ? [
                actions({
                  kind: 'files',
                  title: 'Write as a .tableau file',
                  files: [{ name: `${stemOf(sources.main.name)}-contenders.tableau`, text: output() }],
                }),
              ]
            : []),
          ...shown.flatMap((entry): Block[] => [
            view(entry),
            ...(listingOf(entry).truncated
              ? [
                  text(
                    `More candidates tie with these. Only the shortest ${MOST_TIED} of each kind are listed.`,
                    'warning',
                  ),
                ]
              : []),
          ]),
        ];
      },
    };
  },
};
