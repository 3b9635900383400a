import type { Outcome } from '../../engine/learners/learner';
import { hasHiddenStructure } from '../../engine/ot/rows';
import { writeHierarchy } from '../../formats/hierarchy';
import { writeStrata } from '../../formats/names';
import { plural } from '../../formats/text';
import type { Action, Block } from '../../protocol';
import { onlyBySums, type Learning } from '../analyses/learning';
import { faithfulnessNote } from '../faithfulness';
import { explainConflict, lineOfRow, namedStrata, READING_NOTES, rowName, some } from '../wording';
import { actions, ranking, table, text } from './blocks';

/** What a run came to, and what can be done with it. */
export function outcomeBlocks(outcome: Outcome, learning: Learning, stem: string): Block[] {
  const { study, learner } = learning;
  const { converged, hierarchy, conflict, conflictingData, undecided, updates, data } = outcome;
  const names = study.problem.constraints;
  const cophonologies: Action = {
    kind: 'run',
    title: 'Find co-phonologies',
    analysis: 'cophonologies',
    options: {},
  };
  if (conflict) {
    const rows = conflict.map((row) => ({
      line: lineOfRow(row, study),
      cells: [rowName(row, study), some(row.w.map((c) => names[c])), some(row.l.map((c) => names[c]))],
    }));
    return [
      text(`No ranking fits: ${explainConflict(conflict, study)}.`, 'bad'),
      table(['Row', 'Prefer the winner', 'Prefer the loser'], rows),
    ];
  }
  if (conflictingData) {
    const rows = conflictingData.map((datum) => ({
      line: study.spanOf(datum)?.line,
      cells: [study.nameOf(datum)],
    }));
    const claim =
      rows.length === 1
        ? 'No ranking explains this, however it is parsed.'
        : `No one ranking explains these ${rows.length} together.`;
    return [
      text(`${claim}${undecided ? ' A smaller set may conflict too.' : ''}`, 'bad'),
      table([], rows),
      actions(cophonologies),
    ];
  }
  if (undecided)
    return [
      text(
        'The search stopped at its limit, so it is open whether a ranking fits. Raise the effort to search on.',
        'warning',
      ),
    ];

  const isOnline = learner.options.includes('order');
  const work = `${plural(updates, 'update')} on ${plural(data, 'datum', 'data')}`;
  const shown = [
    ranking(hierarchy, names, isOnline),
    text(READING_NOTES[hierarchy.reading], 'quiet'),
    ...(learner.biased ? [faithfulnessNote(study)] : []),
  ];
  if (!converged) {
    const wrong = some((outcome.unexplained ?? []).map((datum) => study.nameOf(datum)));
    const why: Action[] = [
      { kind: 'run', title: 'Explain why', analysis: 'explain', options: { learner: learner.id } },
      {
        kind: 'run',
        title: 'Run calibrated, which converges if any ranking fits',
        analysis: 'learn',
        options: { learner: 'calibrated' },
      },
    ];
    const certain = study.problem.data.some(hasHiddenStructure) ? 'exact' : 'rcd';
    const ask: Action = {
      kind: 'run',
      title: `Ask ${certain} whether any ranking fits`,
      analysis: 'learn',
      options: { learner: certain },
    };
    return [
      text(`Did not converge: stopped after ${work}. These values still get ${wrong} wrong.`, 'bad'),
      ...shown,
      actions(...(learner.id.startsWith('gla') ? why : []), ask),
    ];
  }
  const asFile: Action = {
    kind: 'files',
    title: 'Save as a .hierarchy file',
    files: [{ name: `${stem}.hierarchy`, text: writeHierarchy(hierarchy, names) }],
  };
  if (onlyBySums(outcome, study)) {
    const warning = `Stopped after ${work}, but this is no ranking that works: it picks the winners only because a stratum adds up its marks.`;
    return [
      text(warning, 'warning'),
      ...shown,
      actions({ kind: 'run', title: 'Learn a true ranking', analysis: 'learn', options: {} }),
    ];
  }
  const asLine: Action = {
    kind: 'setting',
    title: 'Write as the ranking line',
    key: 'ranking',
    value: writeStrata(namedStrata(hierarchy.strata, names)),
  };
  return [
    text(isOnline ? `Converged after ${work}.` : 'This ranking fits all the data.', 'good'),
    ...shown,
    study.document.kind === 'tableaux' ? actions(asLine, asFile) : actions(asFile),
  ];
}
