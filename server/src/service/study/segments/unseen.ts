/** What is typed in a form, and no constraint sees. */
import { readAsAll, type Finding } from '../../../formats/finding';
import type { Setup } from './setup';

export function passedOver({ transcribed }: Setup): Finding[] {
  const forms = transcribed.flatMap(({ token, prosody, outputs }) => [{ ...token, prosody }, ...outputs]);
  return readAsAll(
    forms.filter(({ prosody }) => prosody).map(({ span }) => span),
    'No constraint sees stress, tone or feet, so their marks are passed over.',
  );
}
