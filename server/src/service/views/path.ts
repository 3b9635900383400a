import type { Step } from '../../engine/learners/learner';
import { highest, type Row } from '../../engine/ot/erc';
import { fromValues, type Hierarchy, type TieRule } from '../../engine/ot/hierarchy';
import { hasHiddenStructure } from '../../engine/ot/rows';
import { respelled } from '../../formats/words/printed';
import type { PathStep, PathView, TableauView } from '../../protocol';
import { inLetters, spellingOf, type Study } from '../study/study';
import { numeral, some, namesAt } from '../wording';
import { lineOfRow, rowName } from './rows';
import { comparativeView, excerpt } from './tableau';

/** The opening steps are all kept, since they are the ones that a lecture walks through. */
const OPENING = 40;

const CAPACITY = 240;

const LABELS = { update: 'Update', stuck: 'After update', undo: 'Undone after update', stratum: 'Stratum' };

/** Keeps a run's steps, thinned evenly so that a run of any length takes little memory. */
export class PathRecorder {
  private kept: Step[] = [];
  private last?: Step;
  private seen = 0;
  private stride = 1;

  readonly record = (step: Step): void => {
    this.last = step;
    const index = this.seen++ - OPENING;
    if (index >= 0 && index % this.stride !== 0) return;
    if (this.kept.push(step) <= CAPACITY) return;
    this.kept = this.kept.filter((_, i) => i < OPENING || (i - OPENING) % 2 === 0);
    this.stride *= 2;
  };

  get isEmpty(): boolean {
    return this.seen === 0;
  }

  view(study: Study, { reading, values }: Hierarchy): PathView {
    const steps = !this.last || this.kept.at(-1) === this.last ? this.kept : [...this.kept, this.last];
    const start: PathStep = {
      updates: 0,
      values: steps[0]?.before ?? values,
      title: 'Start',
      reason: 'Nothing has been learned yet.',
      moves: [],
    };
    return {
      kind: 'path',
      constraints: study.problem.constraints,
      measure: reading === 'weights' ? 'weight' : 'ranking value',
      steps: [start, ...steps.map((step) => describe(step, reading, study))],
      thinned: this.stride > 1,
    };
  }
}

function describe(step: Step, reading: TieRule, study: Study): PathStep {
  const { kind, row, before, after, updates } = step;
  const names = study.problem.constraints;
  const moves = names.flatMap((name, constraint) => {
    const change = after[constraint] - before[constraint];
    const text = `${name} ${change > 0 ? 'up' : 'down'} ${numeral(Math.abs(change))}, to ${numeral(after[constraint])}`;
    return change === 0 ? [] : [{ constraint, up: change > 0, text }];
  });
  const trigger = row?.datum && kind !== 'stratum' ? `: ${rowName(row, study)}` : '';
  return {
    updates,
    values: after,
    title: `${LABELS[kind]} ${updates.toLocaleString('en')}${trigger}`,
    reason: reasonFor(step, reading, study),
    line: row && lineOfRow(row, study),
    moves,
    before: row && kind !== 'stuck' ? tableauAt(row, fromValues(before, reading), study) : undefined,
    after: row && tableauAt(row, fromValues(after, reading), study),
  };
}

function reasonFor({ kind, row, before, after }: Step, reading: TieRule, study: Study): string {
  const names = study.problem.constraints;
  if (kind === 'stratum') {
    const floor = Math.min(...before);
    const placed = names.filter((_, c) => before[c] === floor && after[c] === floor);
    const settles = row ? ` That settles ${rowName(row, study)}.` : '';
    return `${some(placed)} can go next, and the constraints that are left go below.${settles}`;
  }
  if (!row?.datum) return '';
  const { w, l, datum } = row;
  const [winner, loser] = [row.winner, row.loser].map(({ parse }) => inLetters(parse, datum, study));
  const parsed = hasHiddenStructure(datum) ? `It was parsed as ${winner}. ` : '';
  if (kind === 'undo')
    return `${parsed}Five steps did not make that the winner, so the hierarchy goes back to what it was before this word.`;
  if (w.length === 0)
    return `${parsed}No constraint prefers ${winner} to ${loser}, so nothing can make it win.`;
  if (reading === 'weights')
    return `${parsed}${winner} did not beat ${loser}. The constraints that prefer it gain weight, and those that prefer ${loser} lose some.`;
  const top = highest(w, before);
  const undominated = namesAt(
    l.filter((c) => before[c] >= before[top]),
    names,
  );
  if (undominated.length === 0) return `${parsed}The noise let ${loser} beat ${winner} this time.`;
  const [prefers, is] = undominated.length > 1 ? ['prefer', 'are'] : ['prefers', 'is'];
  return `${parsed}${some(undominated)} ${prefers} ${loser} and ${is} not below ${names[top]}, the highest constraint that prefers ${winner}.`;
}

function tableauAt(row: Row, hierarchy: Hierarchy, study: Study): TableauView {
  if (row.datum && !row.datum.tableau.comparative)
    return respelled(
      excerpt(row.datum.tableau, row.datum, [row.winner, row.loser], hierarchy, study),
      spellingOf(study.wordOf?.(row.datum)),
    );
  return comparativeView(rowName(row, study), row, hierarchy, study, lineOfRow(row, study));
}
