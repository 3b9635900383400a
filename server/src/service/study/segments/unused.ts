import { clausesOf } from '../../../engine/phonology/constraints/definition';
import { commentingOut, type Finding, type Fix } from '../../../formats/finding';
import type { Equation } from '../../../formats/segments/settings';
import { isTemplate } from '../../../formats/segments/vocabulary';
import type { Span } from '../../../formats/text';
import { addingNamed } from './adding';
import type { FileConstraint } from './constraints';
import type { Setup } from './setup';

/** Each fix that adds a column rewrites all the tableaux. */
const MOST_FIXED = 10;

/**
 * The file's own definitions, classes and indices that no constraint of the analysis rests on. A file without forms only
 * defines things for others to use.
 * @param isChosen whether an option chose the constraints, so that no edit would.
 */
export function unusedIn(setup: Setup, constraints: readonly FileConstraint[], isChosen = false): Finding[] {
  const { declared, vocabulary, document, transcribed } = setup;
  if (transcribed.length === 0) return [];
  const used = vocabulary.linesBehind(constraints.map(({ token }) => token));
  const unused = (lines: readonly Equation[]): Equation[] =>
    lines.filter((line) => !used.has(line) && !declared.isBorrowed(line));
  const [definitions, classes, indices] = [declared.definitions, declared.classes, declared.indices].map(
    unused,
  );
  const needed = vocabulary.linesBehind([...definitions, ...classes]);
  const warning = (line: Equation, message: string, ...fixes: Fix[]): Finding => ({
    code: 'unused',
    span: line.name.span,
    message,
    fixes: isChosen ? [] : [...fixes, ...(needed.has(line) ? [] : [commentingOut(line.name.span)])],
  });
  const why =
    document.kind === 'tableaux'
      ? 'it has no column'
      : 'it is not among the constraints that are ranked or listed';
  const { inserts } = document.settings;
  const isIdle =
    inserts &&
    clausesOf(
      constraints.map(({ definition }) => definition),
      'Dep',
    ).length === 0;
  const idle = (span: Span): Finding => ({
    code: 'unused',
    span,
    message: 'Gen inserts nothing, since no Dep counts insertion.',
    fixes: isChosen ? [] : [...addingNamed('Dep', setup, constraints), commentingOut(span)],
  });
  return [
    ...(isIdle ? [idle(inserts.key.span)] : []),
    ...definitions.map((line, i) =>
      warning(
        line,
        `${line.name.text} is defined and not used: ${why}.`,
        ...(isTemplate(line) || i >= MOST_FIXED ? [] : addingNamed(line.name.text, setup, constraints)),
      ),
    ),
    ...classes.map((line) =>
      warning(line, `The class ${line.name.text} is not used by any constraint that takes part.`),
    ),
    ...indices.map((line) =>
      warning(
        line,
        `The index ${line.name.text} is not used by any constraint that takes part. To use it, rank one such as “Max in ${line.name.text}”.`,
      ),
    ),
  ];
}
