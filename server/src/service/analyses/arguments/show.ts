import { compact } from '../../../engine/lists';
import { type Argument } from '../../../engine/ot/basis';
import { type Erc, type Row } from '../../../engine/ot/erc';
import { Refusal } from '../../../engine/refusal';
import { takesSettings } from '../../../formats/document';
import { listed } from '../../../formats/text';
import type { Block } from '../../../protocol';
import { type Result } from '../../contract/analysis';
import { type Study } from '../../study/study';
import { actions, heading, table, text, settingAction } from '../../views/blocks';
import { hasseBlocks } from '../../views/hasse';
import { condition, namedStrata, namesAt } from '../../wording';
import { lineOfRow, rowName } from '../../views/rows';
import type { Evidence } from '../../../engine/explain/evidence';
import { sufficientOrder } from '../../../engine/ot/partial-order';
import { writeRanking } from '../../study/ranking-line';

/** Which form of each argument is shown. */
export type Basis = 'skeletal' | 'informative';

const argued = (argument: Argument<Row>, kind: Basis): Erc =>
  kind === 'skeletal' ? argument : { w: argument.w, l: argument.entailed };

const proofFor = (argument: Argument<Row>, kind: Basis): Row[] => [
  ...new Set(argued(argument, kind).l.flatMap((c) => argument.proof(c))),
];

export const lettersOf = ({ w, l }: Erc, names: readonly string[]): object =>
  Object.fromEntries([...w.map((c) => [names[c], 'W']), ...l.map((c) => [names[c], 'L'])]) as object;

export function evidenceJson(
  { basis, necessary, needed, spare, allAtOnce }: Evidence,
  kind: Basis,
  study: Study,
): object {
  const names = study.problem.constraints;
  return {
    basis: basis.map((row) => lettersOf(row, names)),
    mostInformative: basis.map(({ w, entailed }) => lettersOf({ w, l: entailed }, names)),
    proofs: basis.map((argument) =>
      proofFor(argument, kind).flatMap((row) => (row.datum ? [lineOfRow(row, study)! + 1] : [])),
    ),
    necessary: namedStrata(necessary, names),
    needed: namesAt(needed, names),
    unneeded: namesAt(spare, names),
    unneededTogether: allAtOnce,
  };
}

/** @param aim ends the phrase “A ranking …”, as in “fits” or “gives this footing”. */
export function evidenceBlocks(found: Evidence, kind: Basis, study: Study, aim = 'fits'): Block[] {
  const { basis } = found;
  const names = study.problem.constraints;
  return [
    text(
      basis.length > 0
        ? `A ranking ${aim} if and only if it meets ${basis.length > 1 ? `these ${basis.length} conditions` : 'this condition'}.`
        : `Every ranking ${aim}.`,
      'good',
    ),
    table(
      ['Argument', 'Proved by'],
      basis.flatMap((argument) =>
        proofFor(argument, kind).map((row, i) => ({
          cells: [
            i === 0 ? condition(argued(argument, kind), names, Infinity) : '',
            { text: `${i === 0 ? '' : 'and '}${rowName(row, study)}`, line: lineOfRow(row, study) },
          ],
        })),
      ),
    ),
    ...hasseBlocks(found, names),
  ];
}

export function neededBlocks({ needed, spare, allAtOnce }: Evidence, study: Study): Block[] {
  const names = study.problem.constraints;
  const makesGen = study.segments && spare.some((c) => study.faithfulness?.includes(c));
  return compact([
    heading('Which constraints are needed'),
    text(`Needed: ${listed(namesAt(needed, names)) || 'none'}.`),
    spare.length > 0 &&
      text(
        `The winners still win without ${listed(namesAt(spare, names), 'or')}${spare.length < 2 ? '' : allAtOnce ? ', even without all of these at once' : ', but not without all of these at once'}.${makesGen ? ' But Gen does only what some constraint counts, so keep the faithfulness that they violate.' : ''}`,
      ),
  ]);
}

/** @param conflict what cannot hold together, each with its line. */
export function noRanking(
  why: string,
  conflict: readonly { line?: number; name: string; isDatum: boolean }[],
): Result {
  const reason = `No ranking fits, so there is nothing to argue: ${why}.`;
  const rows = conflict.map(({ line, name }) => ({ line, cells: [name] }));
  return {
    title: 'Ranking arguments',
    output() {
      throw new Refusal(reason);
    },
    json: () => ({
      consistent: false,
      basis: [],
      necessary: [],
      conflict: conflict.flatMap(({ line, isDatum }) => (isDatum ? [line! + 1] : [])),
    }),
    blocks: () => [text(reason, 'bad'), table([], rows)],
  };
}

/** Offers the arguments as the file's ranking line, where it can have one. */
export function writingBlocks(found: Evidence, { document, problem }: Study): Block[] {
  if (!takesSettings(document)) return [];
  const value = writeRanking(sufficientOrder(found.basis, problem.constraints.length), problem.constraints);
  const hasChoice = found.basis.some(({ w }) => w.length > 1);
  return [
    text(`ranking: ${value}`),
    ...(hasChoice ? [text('A ranking line has no “or”, so this takes one side of each.', 'quiet')] : []),
    actions(settingAction('Write this ranking into the file', 'ranking', value)),
  ];
}
