import * as z from 'zod';
import { cached, uniqueBy, compact } from '../../engine/lists';
import { unrankedOf } from '../../engine/ot/hierarchy';
import { plural } from '../../formats/text';
import { relocated } from '../../formats/writers/plain-sheet';
import { writeTableau } from '../../formats/writers/tableau';
import { TARGETS } from '../../formats/writers/targets';
import type { TableauView } from '../../protocol';
import { type Analysis, type Destination } from '../contract/analysis';
import { stepByStep } from '../study/derivations/sheet';
import { stemOf } from '../study/sources';
import { spellingOf, type Entry } from '../study/study';
import { actions, text, saveAction } from '../views/blocks';
import { tableauView } from '../views/tableau';
import { CONSTRAINTS } from '../contract/options';
import { contendersOf, contenderSheet, MOST_TIED, ungeneratedIn } from '../study/contenders';
import type { Violations } from '../../engine/ot/model';
import { rankedStudy } from '../study/load';
import { respelled } from '../../formats/words/printed';
import { byConstraint } from '../wording';

const MOST_DRAWN = 30;
const MORE_TIED = `More candidates tie with these. Only the shortest ${MOST_TIED} of each kind are listed.`;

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
      cached(named, violations, () => byConstraint(violations, names));
    const view = (entry: Entry): TableauView => {
      const { input } = entry.tableau;
      const unranked = tableauView(
        input,
        listingOf(entry).contenders,
        () => false,
        unrankedOf(names.length),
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
        const name = `${stemOf(sources.main.name)}-contenders.tableau`;
        const cut = shown.length < distinct.length ? ` The first ${shown.length} are shown.` : '';
        return [
          text(
            `For ${plural(distinct.length, 'input')}, every candidate that wins under some ranking.${cut}`,
          ),
          ...(visual ? [actions(saveAction('Write as a .tableau file', name, output()))] : []),
          ...shown.flatMap((entry) =>
            compact([view(entry), listingOf(entry).truncated && text(MORE_TIED, 'warning')]),
          ),
        ];
      },
    };
  },
};
