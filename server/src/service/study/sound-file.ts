import type { Sheet } from '../../formats/sheet/sheet';
import type { WordList } from '../../formats/words/read';
import { mainDocument } from './companions';
import type { Constraint } from './segments/constraints';
import { counted } from './segments/counted';
import { segmentList } from './segments/of-words';
import type { SegmentPhonology } from '../../engine/phonology/phonology';
import type { Setup } from './segments/setup';
import type { Sources } from './sources';

/** What tableaux and word lists with segments have in common. */
export interface SoundFile {
  readonly setup: Setup;
  readonly constraints: readonly Constraint[];
  readonly phonology: SegmentPhonology;
}

export function soundFileOf(sources: Sources): SoundFile {
  const document = mainDocument(sources) as Sheet | WordList;
  return document.kind === 'tableaux' ? counted(document, sources) : segmentList(document, sources);
}
