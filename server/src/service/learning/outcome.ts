import { compact } from '../../engine/lists';
import type { Row } from '../../engine/ot/erc';
import { hasComparative } from '../../engine/ot/model';
import { hasHiddenStructure } from '../../engine/ot/rows';
import { takesSettings } from '../../formats/document';
import { writeHierarchy } from '../../formats/hierarchy';
import { writeStrata } from '../../formats/notation/names';
import { plural } from '../../formats/text';
import { writeWeights } from '../../formats/weights';
import type { Action, Block } from '../../protocol';
import { onlyBySums, type Learning } from './prepare';
import { faithfulnessNote } from './faithfulness';
import type { Learned } from './learner';
import type { Study } from '../study/study';
import { namedStrata, READING_NOTES, some, namesAt } from '../wording';
import {
  actions,
  ARGUMENTS,
  LEARN,
  rankingView,
  table,
  text,
  WINNERS,
  settingAction,
  runAction,
} from '../views/blocks';
import { lacksSecondary, NO_SECONDARY } from '../study/secondary-stress';
import { varyingData } from '../../engine/ot/variation';
import { lineOfRow, rowName, explainConflict } from '../views/rows';
import { provedBy, provedBlocks, needsProof } from '../views/proved';
import { tieBlocks, tiesIn } from './ties';
import { rounded } from '../../engine/weighted/rounding';

const UNMARKED = settingAction('Add “secondary: unmarked”', 'secondary', 'unmarked');
const FIT_FREQUENCIES = runAction('Fit frequencies with maxent', 'learn', { learner: 'maxent' });

/** Only a grammar of probabilities gives free variation, and it needs counts of marks. */
function canFitFrequencies({ problem }: Study): boolean {
  return varyingData(problem).size > 0 && !hasComparative(problem);
}

/**
 * What a run came to, and what can be done with it.
 * @param weightsFit whether weights pick the winners that do not vary, where no ranking does.
 */
export function outcomeBlocks(
  outcome: Learned,
  { study, learner, options }: Learning,
  stem: string,
  weightsFit: boolean,
): Block[] {
  const { failure, hierarchy, updates, data, verdict } = outcome;
  const names = study.problem.constraints;
  const weighted = hierarchy.reading === 'weights';
  if (failure?.kind === 'conflict') return conflictBlocks(failure.rows, weighted, weightsFit, study);
  if (failure?.kind === 'hidden conflict') {
    const rows = failure.data.map((datum) => ({
      line: study.spanOf(datum)?.line,
      cells: [study.nameOf(datum)],
    }));
    const claim =
      rows.length === 1
        ? 'No ranking explains this, however it is parsed.'
        : `No one ranking explains these ${rows.length} together.`;
    return [
      text(`${claim}${failure.minimal ? '' : ' A smaller set may conflict too.'}`, 'bad'),
      table([], rows),
      ...(lacksSecondary(study.document) ? [text(NO_SECONDARY), actions(UNMARKED)] : []),
      ...(rows.length > 1 ? [actions(runAction('Find co-phonologies', 'cophonologies'))] : []),
    ];
  }
  if (failure?.kind === 'undecided')
    return [
      text(
        'The search stopped at its limit, so it is open whether a ranking fits. Raise --effort to search on.',
        'warning',
      ),
    ];

  const isOnline = learner.options.includes('order');
  const work = `${plural(updates, 'update')} on ${plural(data, 'datum', 'data')}`;
  const drift =
    outcome.drifting?.length && !verdict
      ? [text(`The values of ${some(namesAt(outcome.drifting, names))} are still drifting.`, 'warning')]
      : [];
  const isTotal = !weighted && hierarchy.strata.every(({ length }) => length === 1);
  const note = verdict || isTotal ? [] : [text(READING_NOTES[hierarchy.reading], 'quiet')];
  const shown = [
    ...drift,
    rankingView(hierarchy, names, isOnline || weighted),
    ...note,
    ...(learner.biased ? [faithfulnessNote(study)] : []),
  ];
  if (failure && !verdict) {
    const wrong = some(failure.unexplained.map((datum) => study.nameOf(datum)));
    const why: Action[] = [
      // An explanation starts from zero, so it would not be of a run that started elsewhere.
      ...(options.from
        ? []
        : [runAction('Explain why', 'explain', { learner: learner.id, promotion: options.promotion })]),
      runAction('Run calibrated, which converges if any ranking fits', 'learn', { learner: 'calibrated' }),
    ];
    const certain = study.problem.data.some(hasHiddenStructure) ? 'exact' : weighted ? 'hg' : 'rcd';
    return [
      text(`Did not converge: stopped after ${work}. These values still get ${wrong} wrong.`, 'bad'),
      ...shown,
      canFitFrequencies(study)
        ? actions(FIT_FREQUENCIES)
        : actions(
            ...(learner.id.startsWith('gla') ? why : []),
            runAction(`Ask ${certain} whether anything fits`, 'learn', { learner: certain }),
          ),
    ];
  }
  if (onlyBySums(outcome, study)) {
    const warning = `Stopped after ${work}, but this is no ranking that works: it picks the winners only because a stratum adds up its marks.`;
    return [text(warning, 'warning'), ...shown, actions({ ...LEARN, title: 'Learn a true ranking' })];
  }

  const isOurs = study.document.kind === 'tableaux' && study.document.layout === 'pipes';
  const written = rounded(hierarchy, study.problem, study.phonology !== undefined);
  const weights = writeWeights(written.values, names);
  const line = writeStrata(namedStrata(hierarchy.strata, names));
  const next = hasComparative(study.problem) ? undefined : WINNERS;
  const proved =
    !weighted && !verdict && needsProof(study)
      ? provedBy(study, 'This ranking is one of those that fit.')
      : undefined;
  const remarks = proved?.sentences.map((sentence) => `# ${sentence}\n`).join('') ?? '';
  // Noisy values stand for frequencies, so they are no claim about one winner.
  const isRanking = takesSettings(study.document) && !weighted && !verdict;
  const offers = [
    isOurs && weighted && settingAction('Write as the weights line', 'weights', weights, WINNERS),
    isRanking && settingAction('Write as the ranking line', 'ranking', line, next),
    weighted && runAction('Adjust the weights', 'eval', { weights }),
    savingHierarchy(study, stem, remarks + writeHierarchy(written, names, weighted || verdict !== undefined)),
    proved !== undefined && ARGUMENTS,
  ];
  const ties = tiesIn(outcome, study);
  const success =
    ties.length === 0
      ? text(isOnline ? `Converged after ${work}.` : 'This ranking fits all the data.', 'good')
      : text(
          `${isOnline ? `Converged after ${work}` : 'No datum loses under this ranking'}, but ${plural(ties.length, 'datum only ties', 'data only tie')} with another form.`,
          'warning',
        );
  return [
    verdict ?? success,
    ...shown,
    ...tieBlocks(ties, study),
    ...(proved ? provedBlocks(proved, names) : []),
    actions(...compact(offers)),
  ];
}

/** A button that saves a hierarchy. A word list without a ranking line then names the new file, and shows its winners. */
export function savingHierarchy(
  { document }: Pick<Study, 'document'>,
  stem: string,
  content: string,
): Action {
  const name = `${stem}.hierarchy`;
  return {
    kind: 'files',
    title: 'Save as a .hierarchy file',
    files: [{ name, text: content }],
    ...(document.kind === 'words' &&
      !document.settings.ranking && { setting: { key: 'hierarchy', value: `{{${name}}}` }, next: WINNERS }),
  };
}

function conflictBlocks(
  conflict: readonly Row[],
  weighted: boolean,
  weightsFit: boolean,
  study: Study,
): Block[] {
  const named = (constraints: readonly number[]): string =>
    some(namesAt(constraints, study.problem.constraints));
  const rows = conflict.map((row) => ({
    line: lineOfRow(row, study),
    cells: [rowName(row, study), named(row.w), named(row.l)],
  }));
  const varies = conflict.some((row) =>
    conflict.some(
      (other) =>
        row.datum && other.datum && other.datum !== row.datum && other.datum.tableau === row.datum.tableau,
    ),
  );
  const claim = weighted
    ? `No weights satisfy ${rows.length === 1 ? 'this row' : `these ${rows.length} rows together`}${study.problem.restrictions.length > 0 ? ', while they respect restrict:' : ''}.`
    : `No ranking fits: ${explainConflict(conflict, study)}.`;
  const next = canFitFrequencies(study)
    ? FIT_FREQUENCIES
    : weightsFit && runAction('Try weights', 'learn', { learner: 'hg' });
  return [
    text(
      `${claim}${varies ? ' That is free variation, which no one grammar without noise gives.' : ''}`,
      'bad',
    ),
    table(['Row', 'Prefer the winner', 'Prefer the loser'], rows),
    ...(next ? [actions(next)] : []),
  ];
}
