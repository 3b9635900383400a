import * as z from 'zod';
import { Effort } from '../../engine/effort';
import { range } from '../../engine/lists';
import { Refusal } from '../../engine/refusal';
import type { Block } from '../../protocol';
import type { Analysis } from '../contract/analysis';
import { effortOption } from '../contract/options';
import { actions, heading, text } from '../views/blocks';
import { fromOrder } from '../../engine/ot/hierarchy';
import { settingEdit } from '../../formats/edits/settings';
import { definitionInWords } from '../../formats/segments/in-words';
import { hasSegments } from '../../formats/segments/settings';
import { failuresOf, suggestionsFor } from '../diagnostics/segments/suggesting';
import { impasseOfTableaux, impasseOfList } from '../diagnostics/segments/ways-out';
import { studyOf } from '../study/load';
import { claimOf, writeRanking } from '../study/ranking-line';
import { counted } from '../study/segments/counted';
import { segmentList } from '../study/segments/of-words';

const MOST_OFFERED = 3;

const options = z.object({ effort: effortOption(300) });

export const suggest: Analysis<typeof options> = {
  id: 'suggest',
  summary: 'find the simplest constraints that let all the marked winners win',
  command: 'Suggest a Constraint',
  kinds: ['tableaux', 'words'],
  question: 'grammar',
  options,
  fields: () => ['effort'],
  run({ sources }, settings) {
    const { main } = sources;
    const { document } = studyOf(sources, { unchecked: true });
    if (!hasSegments(document.settings))
      throw new Refusal(`${main.name}: Constraints are suggested for a file with “segments:”.`);
    const own = document.kind === 'tableaux' ? counted(document, sources) : segmentList(document, sources);
    const [impasse, { order, varying }, claim] =
      'sheet' in own
        ? [impasseOfTableaux(own), own.settlement, claimOf(own.sheet)]
        : [impasseOfList(own), own.settle().settlement, own.study.claim];
    if (!impasse)
      throw new Refusal(
        `${main.name}: Constraints are suggested where the file names its own, and each has a definition.`,
      );
    const { attested, phonology } = impasse;
    const [variant] = varying;
    if (variant)
      throw new Refusal(
        `${main.name}: /${variant.input}/ has several winners, and no one ranking gives free variation. Keep one of them to have a constraint suggested.`,
      );
    const fallback = order ?? range(phonology.names.length);
    const isNeeded = failuresOf(attested, phonology, claim ?? fromOrder(fallback)).length > 0;
    const reranked = isNeeded && claim && order && fromOrder(order);
    const enough =
      reranked && failuresOf(attested, phonology, reranked).length === 0
        ? writeRanking(reranked, phonology.names)
        : undefined;
    const effort = new Effort(settings.effort * 1e6);
    const found = (isNeeded ? suggestionsFor(impasse, claim, fallback, MOST_OFFERED, effort) : []).map(
      (cure) => {
        const { name, text: definition } = cure.proposal;
        const defining =
          name === definition ? [] : [settingEdit(document, 'define', `${name} = ${definition}`)];
        return {
          name,
          definition,
          meaning: definitionInWords(cure.added.definition),
          ranking: writeRanking(cure.ranking, cure.phonology.names),
          tie:
            cure.tie &&
            `For /${cure.tie[0].input}/, ${cure.tie[1].overt} still ties with ${cure.tie[0].forms[0]}, so a second constraint is needed.`,
          edits: [...defining, ...impasse.adding(cure)],
        };
      },
    );
    const verdict = !isNeeded
      ? text('Every marked winner wins already, so no constraint is missing.', 'good')
      : found[0]?.tie
        ? text(
            'No one constraint was found that is enough. Each of these makes every marked form a winner. Add one, and a second is suggested for the ties that are left.',
            'warning',
          )
        : found.length > 0
          ? text(
              `Each of these makes every marked form the only winner among all its candidates${found.some(({ tie }) => tie) ? ', but for the ties that it names' : ''}.`,
              'good',
            )
          : text(
              `No one simple constraint was found that makes every marked form win. ${effort.exhausted ? 'The search stopped at its limit.' : 'It may take two, or one that looks further than a segment’s neighbours.'}`,
              'warning',
            );
    return {
      title: 'Suggested constraints',
      json: () => ({
        needed: isNeeded && !enough,
        reranking: enough,
        suggestions: found.map((each) => ({ ...each, edits: undefined })),
      }),
      blocks: () => [
        ...(enough
          ? [
              text(`No new constraint is needed. Your own are enough in another order: ${enough}.`, 'good'),
              actions({ kind: 'setting', title: 'Write as the ranking line', key: 'ranking', value: enough }),
              ...(found.length > 0 ? [text('To keep your order instead, add one of these above it.')] : []),
            ]
          : [verdict]),
        ...found.flatMap(({ name, definition, meaning, ranking, tie, edits }): Block[] => [
          heading(name === definition ? name : `${name} = ${definition}`),
          text(tie ? `${meaning} ${tie}` : meaning),
          text(ranking, 'quiet'),
          actions({ kind: 'edits', title: `Add ${name}`, edits }),
        ]),
      ],
    };
  },
};
