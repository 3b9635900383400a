import * as z from 'zod';
import { TARGETS } from '../../../formats/writers/targets';
import type { Analysis } from '../../contract/analysis';
import { countTableaux } from './tableaux';

/** Count the Marks for Me and Format Document, for the command line. */
export const count: Analysis = {
  id: 'count',
  summary:
    'write a file of tableaux out with the marks of its empty rows, and with “segments: ipa” if it has no grammar',
  kinds: ['tableaux'],
  writes: { endings: { tableau: TARGETS.tableau.endings } },
  options: z.object({}),
  fields: () => [],
  run: ({ sources }) => countTableaux(sources),
};
