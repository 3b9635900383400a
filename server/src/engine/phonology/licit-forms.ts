import { Table } from '../eval/table';
import type { Datum } from '../ot/model';
import { Refusal } from '../refusal';
import type { SegmentPhonology } from './phonology';

/** The datum of a form that comes out as it is, in its most faithful parse. */
export function faithfulDatum(overt: string, phonology: SegmentPhonology): Datum {
  const form = phonology.inputOf(overt);
  const parse = phonology.mostFaithful(form, form);
  if (!parse) throw new Refusal(`The licit form ${overt} is no candidate of itself.`);
  const tableau = { input: `/${overt}/`, candidates: phonology.rivalling(form, [form], [parse]) };
  return { tableau, overt, frequency: 1, acceptable: new Table([parse]) };
}
