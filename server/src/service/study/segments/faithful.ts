import { Table } from '../../../engine/eval/table';
import type { Datum, Problem } from '../../../engine/ot/model';
import { Refusal } from '../../../engine/refusal';
import type { SegmentalPhonology } from './phonology';

/** A problem in which each attested form is also an input, and the datum of any form that comes out as it is. */
export function withFormsAsInputs(
  problem: Problem,
  phonology: SegmentalPhonology,
): { problem: Problem; faithful: (form: string) => Datum } {
  const forms = new Set(problem.data.map(({ overt }) => overt));
  const added = [...forms].map((form) => ({ input: `/${form}/`, candidates: phonology.candidatesOf(form) }));
  return {
    problem: { ...problem, tableaux: [...problem.tableaux, ...added] },
    faithful(overt) {
      const reading = phonology.mostFaithful(overt, overt);
      if (!reading) throw new Refusal(`The licit form ${overt} is no candidate of itself.`);
      const tableau = { input: `/${overt}/`, candidates: phonology.rivalling(overt, [overt], [reading]) };
      return { tableau, overt, frequency: 1, acceptable: new Table([reading]) };
    },
  };
}
