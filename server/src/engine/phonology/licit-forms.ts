import type { Datum } from '../ot/model';
import { Refusal } from '../refusal';
import { attestedData } from './parses';
import type { SegmentPhonology } from './phonology';

/** The datum of a form that comes out as it is, in its most faithful parse. */
export function faithfulDatum(overt: string, phonology: SegmentPhonology): Datum {
  const form = phonology.inputOf(overt);
  const parse = phonology.mostFaithful(form, form);
  if (!parse) throw new Refusal(`The licit form ${overt} is no candidate of itself.`);
  const [datum] = attestedData({ input: form, forms: [form] }, phonology, () => [parse]);
  return { ...datum, overt, tableau: { ...datum.tableau, input: `/${overt}/` } };
}
