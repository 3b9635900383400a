import * as z from 'zod';
import { Refusal } from '../../../engine/refusal';
import type { Segment } from '../../../engine/phonology/features/segment';
import { distinctiveFeatures } from '../../../engine/phonology/features/natural-classes';
import { describe } from '../../../formats/segments/description';
import { hasSegments } from '../../../formats/segments/settings';
import type { Sounds } from '../../../formats/segments/sounds';
import { quoted, tokenAt } from '../../../formats/text';
import type { InventoryView } from '../../../protocol';
import { Question, rare, type Analysis } from '../../contract/analysis';
import { option } from '../../contract/options';
import { counted } from '../../study/segments/counted';
import { segmentList, type SegmentList } from '../../study/segments/of-words';
import { documentOf, refuseErrors, type Sources } from '../../study/sources';
import { chartsOf, placed } from './charts';
import { listIn } from '../../study/segments/setup';

const options = z.object({
  select: option(z.string().optional(), 'Select', 'segments to describe as a natural class, as in "p t k"'),
});

export const inventory: Analysis<typeof options> = {
  id: 'inventory',
  summary: 'chart the segments and their features, and describe natural classes',
  command: 'Show the Inventory',
  kinds: ['tableaux', 'words'],
  question: 'grammar',
  options,
  fields: () => [rare('select')],
  run({ sources }, { select = '' }) {
    const { setup, phonology } = soundsOf(sources);
    const { sounds } = setup;
    const all = placed([...new Set([...phonology.spec.inventory, ...phonology.spec.inserts])], sounds);
    if (setup.language.segments.length === 0)
      throw new Refusal(`${sources.main.name}:1: This file has no segments yet.`);
    const segments = all.map(({ segment }) => segment);
    const chosen = selectedIn(select, segments, sounds);
    const view: InventoryView = {
      kind: 'inventory',
      segments: segments.map((segment) => ({
        name: segment.name,
        features: Object.fromEntries(segment.features),
        isAdded: !setup.language.segments.includes(segment),
      })),
      ...chartsOf(all),
      features: distinctiveFeatures(segments),
      selected: namesOf(chosen),
    };
    return {
      title: 'Inventory',
      json: () => ({
        segments: all.map(({ chart, row, column }, i) => {
          const { name, isAdded, features } = view.segments[i];
          return { segment: name, chart, row, column, addedByGen: isAdded, features };
        }),
        distinctive: view.features,
        selection: chosen.length > 0 ? selectionJson(chosen, segments) : undefined,
      }),
      blocks: () => [view],
    };
  },
};

const namesOf = (segments: readonly Segment[]): string[] => segments.map(({ name }) => name);

/** An analysis that does not work yet has an inventory all the same, so only faults of notation stop this. */
function soundsOf(sources: Sources): Pick<SegmentList, 'setup' | 'phonology'> {
  const { main } = sources;
  const document = documentOf(main);
  if (document.kind !== 'tableaux' && document.kind !== 'words')
    throw new Refusal(`${main.name} holds a ${document.kind}, and this needs tableaux or a word list.`);
  if (!hasSegments(document.settings))
    throw new Question(
      `${main.name}: An inventory needs forms that are read as sounds. If these are in the IPA, add the line “segments: ipa”.`,
    );
  refuseErrors(main, document.findings);
  const found = document.kind === 'words' ? segmentList(document, sources) : counted(document, sources);
  refuseErrors(main, found.setup.findings);
  return found;
}

function selectedIn(list: string, segments: readonly Segment[], sounds: Sounds): Segment[] {
  const chosen = listIn(tokenAt(0, 0, list)).map(({ text: name }) => {
    const segment = sounds.find(name);
    if (segment && segments.includes(segment)) return segment;
    throw new Refusal(
      `--select: ${quoted(name)} is no segment of the inventory, which is ${namesOf(segments).join(' ')}.`,
    );
  });
  return segments.filter((segment) => chosen.includes(segment));
}

function selectionJson(chosen: readonly Segment[], segments: readonly Segment[]): object {
  const { notation, others, isShortest } = describe(chosen, segments);
  return {
    segments: namesOf(chosen),
    natural: others.length === 0,
    description: notation,
    others: namesOf(others),
    shortest: isShortest,
  };
}
