import { caseOf } from './new-constraint';
import type { Repair } from './repair';

/** The search for a new constraint is long, so it waits until it is asked for. */
export const suggesting: Repair = {
  mends: ['conflict', 'loss', 'misranked', 'tie'],
  isQuick: true,
  offersFor({ study, judgment }) {
    // No constraint makes one ranking give free variation, or makes Gen give a form.
    const mayHelp =
      judgment?.outputs.every(({ varies }) => !varies) &&
      judgment.bounded.every(({ acceptable }) => !acceptable.isEmpty);
    return mayHelp && (caseOf(study) ?? study.spare?.names.length)
      ? [{ fixes: [{ title: 'Suggest a Constraint', analysis: 'suggest' }] }]
      : [];
  },
};
