import usualText from '../../../../examples/constraints/usual.otdata';
import { readList } from '../notation/names';
import { splitLines } from '../text';
import { readWords } from '../words/read';
import { equationsIn } from './settings';

const { settings } = readWords(splitLines(usualText));

/** The markedness constraints of a first course, the most usual first. For a built-in one, `text` is just its name. */
export const USUAL_CONSTRAINTS: readonly { readonly name: string; readonly text: string }[] = [
  ...readList(settings.constraints!.value, []).map(({ text }) => ({ name: text, text })),
  ...equationsIn(settings.define, []).map(({ name, body }) => ({ name: name.text, text: body.text })),
];
