import { Refusal } from '../../engine/refusal';
import { writeMarks, isNoName } from '../notation/marks';
import { writeStrata } from '../notation/names';
import { writeWeights } from '../weights';
import { alignRows, escapeCell, writeCandidateCell, writeHeaderName } from '../tableau/pipes';
import { hasOvertForms, type PlainSheet } from './plain-sheet';

export function writeTableau(sheet: PlainSheet): string {
  const { constraints, tables, hierarchy, claimed, faithfulness, restrictions, grammar } = sheet;
  const unwritable = constraints.find((name) => isNoName(name) || /^(freq|overt)$/i.test(name));
  if (unwritable !== undefined)
    throw new Refusal(`A .tableau file cannot have a constraint called “${unwritable}”. Rename it first.`);
  const named = (indices: readonly number[]): string[] => indices.map((c) => constraints[c]);
  const values = hierarchy && writeWeights(hierarchy.values, constraints);
  const settings = [
    grammar && `grammar: ${grammar}`,
    faithfulness && `faithfulness: ${writeStrata([named(faithfulness)])}`,
    restrictions.length > 0 &&
      `restrict: ${restrictions.map((pair) => writeStrata(pair.map((c) => named([c])))).join('; ')}`,
    hierarchy &&
      (hierarchy.reading === 'weights'
        ? `weights: ${values}`
        : claimed
          ? `ranking: ${writeStrata(hierarchy.strata.map(named))}`
          : `# Ranking values: ${values}`),
  ].filter(Boolean);
  const overt = hasOvertForms(sheet);
  const counted = tables.some(({ rows }) => rows.some(({ frequency }) => frequency !== 0 && frequency !== 1));
  const blocks = tables.map(
    ({ input, rows, remark }) =>
      (remark ? `# ${remark}\n` : '') +
      alignRows([
        [
          escapeCell(input),
          ...(overt ? ['overt'] : []),
          ...(counted ? ['freq'] : []),
          ...constraints.map(writeHeaderName),
        ],
        'rule',
        ...rows.map((row) => [
          writeCandidateCell(row.parse, row.frequency > 0 && !counted),
          ...(overt ? [escapeCell(row.overt || '∅')] : []),
          ...(counted ? [String(row.frequency)] : []),
          ...row.violations.map((marks) => writeMarks(marks)),
        ]),
      ]).join('\n'),
  );
  return `${[settings.join('\n'), ...blocks].filter(Boolean).join('\n\n')}\n`;
}
