import { range } from '../../engine/lists';
import { chainsOf } from '../../engine/ot/partial-order';
import { Refusal } from '../../engine/refusal';
import { reserved } from '../notation/headings';
import { isNoName, readCell, withLetter, writeMarks } from '../notation/marks';
import { writeChains, writeStrata } from '../notation/names';
import { ROLE_SIGNS } from '../notation/signs';
import { alignRows, escapeCell, writeCandidateCell, writeHeaderName } from '../tableau/pipes';
import { CONTENDERS_ONLY } from '../tableau/read';
import { writeWeights } from '../weights';
import { hasOvertForms, typedLetter, type PlainRow, type PlainSheet } from './plain-sheet';

/** Notes for the top of a file, with an empty line below them. */
export function asComments(notes: readonly string[]): string {
  return (
    notes.map((note) => `# ${note.replace(/[\r\n]+/g, ' ')}\n`).join('') + (notes.length > 0 ? '\n' : '')
  );
}

/** Beside a frown, a hand marks the wrong winner, as a bomb does. */
function signOf({ frequency, typed }: PlainRow): string {
  const role = typed?.sign?.role;
  return role && role !== 'hand' ? ROLE_SIGNS[role] : frequency > 0 ? '->' : role ? ROLE_SIGNS.bomb : '';
}

/** A cell with a ! in the user's spelling, if its marks are still the row's. */
function fatalCell({ typed, violations }: PlainRow, c: number): string | undefined {
  const text = typed?.fatal?.[c];
  const cell = readCell(text ?? '');
  return cell.error === undefined && cell.marks === violations[c] ? text : undefined;
}

export function writeTableau(sheet: PlainSheet): string {
  const { constraints, tables, hierarchy, claimed, faithfulness, restrictions, grammar } = sheet;
  const unwritable = constraints.find((name) => isNoName(name) || reserved(name));
  if (unwritable !== undefined)
    throw new Refusal(`A .tableau file cannot have a constraint called “${unwritable}”. Rename it first.`);
  const named = (indices: readonly number[]): string[] => indices.map((c) => constraints[c]);
  const values = hierarchy && writeWeights(hierarchy.values, constraints);
  const settings = [
    sheet.contendersOnly &&
      `${CONTENDERS_ONLY} good for rankings, and not for weights or probabilities, which need all the candidates.`,
    grammar && `grammar: ${grammar}`,
    ...[...(sheet.segments ?? []), ...(sheet.derivation ?? [])].map(({ key, value }) => `${key}: ${value}`),
    faithfulness && `faithfulness: ${writeStrata([named(faithfulness)])}`,
    restrictions.length > 0 &&
      `restrict: ${writeChains(restrictions.map((pair) => pair.map((c) => named([c]))))}`,
    hierarchy &&
      (hierarchy.reading === 'weights'
        ? `weights: ${values}`
        : claimed
          ? `ranking: ${writeChains(chainsOf(hierarchy).map((chain) => chain.map(named)))}`
          : `# Ranking values${hierarchy.reading === 'sum' ? ', where equal ones add their marks' : ''}: ${values}`),
  ].filter(Boolean);
  const overt = hasOvertForms(sheet);
  const counted = tables.some(({ rows }) => rows.some(({ frequency }) => frequency !== 0 && frequency !== 1));
  const blocks = tables.map(
    ({ input, rows, remark, isUnproved, caption, typed, columns = range(constraints.length) }, t) =>
      (remark ? `# ${remark}\n` : '') +
      (isUnproved ? '# These rivals do not prove the winner. A whole proof takes too many to show.\n' : '') +
      (caption ? `${caption}\n` : '') +
      (typed === tables[t - 1]?.typed ? [] : (typed?.above ?? [])).map(({ text }) => `${text}\n`).join('') +
      alignRows([
        [
          escapeCell(input),
          ...(overt ? ['overt'] : []),
          ...(counted ? ['freq'] : []),
          ...named(columns).map(writeHeaderName),
        ],
        'rule',
        ...rows.map((row) => [
          writeCandidateCell(row.parse, signOf(row), row.typed?.numbering),
          ...(overt ? [escapeCell(row.overt || '∅')] : []),
          ...(counted ? [String(row.frequency)] : []),
          ...columns.map(
            (c) =>
              (!claimed && fatalCell(row, c)) ||
              withLetter(writeMarks(row.violations[c]), typedLetter(row, c)),
          ),
        ]),
      ]).join('\n'),
  );
  return `${[settings.join('\n'), ...blocks, sheet.below?.join('\n')].filter(Boolean).join('\n\n')}\n`;
}
