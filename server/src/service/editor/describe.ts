import { hasSegments } from '../../formats/segments/settings';
import type { Position } from '../../protocol';
import { documentOf, type Sources } from '../study/sources';
import { describeDefinition } from './definition';
import type { Hover } from './hover';
import { describeParadigms, describeSounds } from './segments/hover';

/** The hovers that need a grammar at work, and so run in a worker. */
export function describe(sources: Sources, position: Position): Hover | undefined {
  const document = documentOf(sources.main);
  if (document.kind === 'paradigms') return describeParadigms(document, sources, position);
  return (hasSegments(document.settings) ? describeSounds : describeDefinition)(sources, position);
}
