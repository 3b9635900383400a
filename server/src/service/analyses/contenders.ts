import * as z from 'zod';
import { cached, range, uniqueBy } from '../../engine/lists';
import { fromStrata } from '../../engine/ot/hierarchy';
import { plural } from '../../formats/text';
import { relocated } from '../../formats/writers/plain-sheet';
import { writeTableau } from '../../formats/writers/tableau';
import { TARGETS } from '../../formats/writers/targets';
import type { Block, TableauView } from '../../protocol';
import { type Analysis, type Destination } from '../contract/analysis';
import { stepByStep } from '../study/derivations/sheet';
import { stemOf } from '../study/sources';
import { spellingOf, type Entry } from '../study/study';
import { actions, text } from '../views/blocks';
import { tableauView } from '../views/tableau';
import { CONSTRAINTS } from '../contract/options';
import { contendersOf, contenderSheet, MOST_TIED, ungeneratedIn } from '../study/contenders';
import type { Violations } from '../../engine/ot/model';
import { rankedStudy } from '../study/load';
import { respelled } from '../../formats/words/printed';

const MOST_DRAWN = 30;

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
    const study = rankedStudy(sources, { ...settings, unchecked: true });
    const names = study.problem.constraints;
    const listingOf = contendersOf(study);
    const output = (destination?: Destination): string =>
      writeTableau(
        relocated(
          study.parsed
            ? contenderSheet({ ...study.parsed(), hierarchy: study.hierarchy })
            : stepByStep(study, (own) => contenderSheet(own, own === study ? listingOf : undefined)),
          destination,
        ),
      );
    const named = new Map<Violations, object>();
    const byName = (violations: Violations): object =>
      cached(named, violations, () => Object.fromEntries(names.map((name, c) => [name, violations[c]])));
    const view = (entry: Entry): TableauView => {
      const unranked = tableauView(
        entry.tableau.input,
        listingOf(entry).contenders,
        () => false,
        fromStrata([range(names.length)], names.length, 'any-order'),
        study,
      );
      const rows = unranked.rows.map((row) => ({ ...row, wins: false }));
      return respelled({ ...unranked, rows }, spellingOf(entry.word));
    };
    return {
      title: 'Contenders',
      leftOut: ungeneratedIn(study),
      output,
      json: () => ({
        results: study.entries.map((entry) => ({
          input: entry.text,
          contenders: listingOf(entry).contenders.map(({ parse, overt, violations }) => ({
            parse,
            overt,
            violations: byName(violations),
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
