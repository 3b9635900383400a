import { hasHiddenStructure } from '../../../engine/ot/rows';
import type { Repair } from './repair';

/** A ranking for each class of words. Plain rows that are typed by hand are offered a clone for that instead. */
export const cophonologies: Repair = {
  mends: ['conflict'],
  offersFor: ({ study: { phonology, problem } }) =>
    phonology || problem.data.some(hasHiddenStructure)
      ? [{ fixes: [{ title: 'Find co-phonologies', analysis: 'cophonologies' }] }]
      : [],
};
