import { ANALYSES } from './analyses';
import type { Document } from '../formats/document';
import { TABLE_EDITS } from './features/table-edits';

/** A command of the editor. The manifest's list is generated from these. */
export interface Command {
  readonly id: string;
  readonly title: string;
  readonly kinds: readonly Document['kind'][];
  readonly prominent?: readonly Document['kind'][];
  readonly analysis?: string;
  readonly edit?: string;
}

export const CHOOSE_LEARNER = 'otlab.chooseLearner';

export const COMMANDS: readonly Command[] = [
  ...ANALYSES.flatMap(({ id, command, kinds, prominent }): Command[] => [
    ...(command ? [{ id: `otlab.run.${id}`, title: command, kinds, prominent, analysis: id }] : []),
    ...(id === 'learn' ? [{ id: CHOOSE_LEARNER, title: 'Run a Learner…', kinds, prominent }] : []),
  ]),
  ...TABLE_EDITS.map(({ id, title }): Command => ({
    id: `otlab.edit.${id}`,
    title,
    kinds: ['tableaux'],
    edit: id,
  })),
];
