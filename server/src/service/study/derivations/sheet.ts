/** A derivation as a file of tableaux, one for each step or level. */
import { writeStrata } from '../../../formats/notation/names';
import type { PlainSheet } from '../../../formats/writers/plain-sheet';
import { namedStrata } from '../../wording';
import type { Study } from '../study';

/**
 * @param sheetOf makes the tableau of an ordinary study. It is given the study itself if that has no steps.
 * @param line that of the one word that is wanted.
 */
export function stepByStep(whole: Study, sheetOf: (study: Study) => PlainSheet, line?: number): PlainSheet {
  if (!whole.steps) return sheetOf(whole);
  const { isSerial, levels, index } = whole.derivation!;
  const steps = whole.steps.filter(({ step }) => line === undefined || step.span.line === line);
  const sheets = steps.map(({ study }) => sheetOf(study));
  const tables = steps.flatMap(({ step: { name, level } }, s) =>
    sheets[s].tables.map((table) => ({
      ...table,
      caption: isSerial ? name : `${name} level`,
      // A further column would take part in the evaluation.
      columns: levels[level].hierarchy?.strata.flat(),
    })),
  );
  const [frame] = sheets;
  const lines = levels.map(({ name, hierarchy }) => ({
    key: 'level',
    value: hierarchy ? `${name} = ${writeStrata(namedStrata(hierarchy.strata, index.names))}` : name,
  }));
  return isSerial
    ? { ...frame, tables, derivation: [{ key: 'derivation', value: 'serial' }] }
    : { ...frame, tables, derivation: lines, hierarchy: undefined };
}
