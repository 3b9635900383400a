/** The lines of an analysis that is written out as an ordinary word list. */
import type { GuessedWord } from '../../../engine/paradigms/checked';
import { writeGloss } from '../../../formats/notation/forms';
import type { Settings } from '../../../formats/settings';
import { movedLines, segmentLines } from '../../../formats/writers/plain-sheet';
import type { SettingLine } from '../../../protocol';
import { marked, written } from '../../../formats/transcription/accents';
import type { ProblemSet } from './problem-set';

export const writeInput = ([prefix, stem, suffix]: readonly string[]): string =>
  [prefix, prefix ? `√${stem}` : stem, suffix].filter(Boolean).join('-');

/** @param own those of the table, of which the ones about segments are kept. */
export function writeSettings(
  settings: readonly SettingLine[],
  own: Settings,
  move: (path: string) => string = (path) => path,
): string[] {
  return [
    ...(own.segments || own.use ? [] : [{ key: 'segments', value: 'ipa' }]),
    ...movedLines(segmentLines(own), move),
    ...settings,
  ].map(({ key, value }) => `${key}: ${value}`);
}

export function writeDatum(morphemes: readonly string[], form: string | undefined, gloss = ''): string {
  return [`/${writeInput(morphemes)}/`, form && `-> [${form}]`, writeGloss(gloss)].filter(Boolean).join(' ');
}

/** A word with what Gen can make of it: its sounds and dots. */
export function writeSounds(
  { input, form, isUndotted }: GuessedWord,
  { spell, namesOf }: ProblemSet,
  gloss?: string,
): string {
  const starts = (!isUndotted && form?.dots) || [];
  return writeDatum(
    input.map(spell),
    form && written(marked(namesOf(form.phones), { starts, hasDots: true })),
    gloss,
  );
}
