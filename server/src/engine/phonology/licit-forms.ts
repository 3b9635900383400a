import { Table } from '../eval/table';
import type { Datum, Problem } from '../ot/model';
import { Refusal } from '../refusal';
import type { SegmentPhonology } from './phonology';

/** A problem in which each attested form is also an input, and the datum of any form that comes out as it is. */
export function withFormsAsInputs(
  problem: Problem,
  phonology: SegmentPhonology,
): { problem: Problem; faithful: (form: string) => Datum } {
  const forms = new Set(problem.data.map(({ overt }) => overt));
  const added = [...forms].map((form) => ({
    input: `/${form}/`,
    candidates: phonology.candidatesOf(phonology.inputOf(form)),
  }));
  return {
    problem: { ...problem, tableaux: [...problem.tableaux, ...added] },
    faithful(overt) {
      const form = phonology.inputOf(overt);
      const reading = phonology.mostFaithful(form, form);
      if (!reading) throw new Refusal(`The licit form ${overt} is no candidate of itself.`);
      const tableau = { input: `/${overt}/`, candidates: phonology.rivalling(form, [form], [reading]) };
      return { tableau, overt, frequency: 1, acceptable: new Table([reading]) };
    },
  };
}
