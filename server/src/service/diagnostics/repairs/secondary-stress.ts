import { lacksSecondary, NO_SECONDARY } from '../../study/secondary-stress';
import { unmarking } from '../words';
import type { Repair } from './repair';

/** Where no ranking explains a list without secondary stresses, those are the likeliest cause. */
export const unmarkingSecondary: Repair = {
  mends: ['conflict', 'loss'],
  offersFor: ({ study: { document } }) =>
    lacksSecondary(document) ? [{ advice: NO_SECONDARY, fixes: [unmarking(document)] }] : [],
};
