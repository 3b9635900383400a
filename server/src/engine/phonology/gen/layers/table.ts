import { CORRESPONDENCE } from './correspondence/layer';
import { MORPHEMES } from './morphemes/layer';
import { INPUT_SYLLABLES, SYLLABLES } from './syllables/layer';

/** The structures that Gen can build, in the order in which a link passes their layers. A `GenSpec` has their settings under these names. */
export const STRUCTURES = {
  inputSyllables: INPUT_SYLLABLES,
  correspondence: CORRESPONDENCE,
  morphemes: MORPHEMES,
  divisions: SYLLABLES,
};
