/** The definitions and classes of a table of paradigms that have no part in its analysis, where constraints are proposed. */
import { commentingOut, type Finding } from '../../../formats/finding';
import type { Equation } from '../../../formats/segments/settings';
import { occurrencesOf, type Setting, type Settings } from '../../../formats/settings';
import { constraintsNamed } from '../segments/constraints';
import type { Setup } from '../segments/setup';

/** The file's own lines that none of some constraints rests on. */
function linesBesides(names: readonly string[], setup: Setup): Equation[] {
  const { declared, vocabulary } = setup;
  const own = declared.definitions.map(({ name }) => name).filter(({ text }) => names.includes(text));
  const used = vocabulary.linesBehind(constraintsNamed(setup, own).map(({ token }) => token));
  return [...declared.classes, ...declared.definitions].filter(
    (line) => !used.has(line) && !declared.isBorrowed(line),
  );
}

/** The file's settings, less the lines that none of some constraints rests on. */
export function settingsBehind(names: readonly string[], setup: Setup): Settings {
  const { settings } = setup.document;
  const idle = new Set(linesBesides(names, setup).map(({ name }) => name.span.line));
  const used = (setting: Setting | undefined): Setting | undefined => {
    const kept = occurrencesOf(setting).filter(({ key }) => !idle.has(key.span.line));
    return kept.length > 0 ? { ...kept[0], repeats: kept.slice(1) } : undefined;
  };
  return { ...settings, class: used(settings.class), define: used(settings.define) };
}

/** @param tried the names of the constraints that the solver can propose. */
export function untried(tried: readonly string[], setup: Setup): Finding[] {
  const { declared, vocabulary } = setup;
  const needed = vocabulary.linesBehind([...declared.classes, ...declared.definitions]);
  return linesBesides(tried, setup).map((line) => ({
    code: 'unused',
    span: line.name.span,
    message: declared.classes.includes(line)
      ? `The class ${line.name.text} is not used by any constraint that the solver tries.`
      : `${line.name.text} is not used: the solver cannot propose it. To use it, list it and the other constraints in “constraints:”.`,
    fixes: needed.has(line) ? [] : [commentingOut(line.name.span)],
  }));
}

/** The notes on those that the solver could have proposed, and did not. */
export function unneeded(tried: readonly string[], chosen: readonly string[], setup: Setup): Finding[] {
  const others = linesBesides(tried, setup);
  return linesBesides(chosen, setup)
    .filter((line) => !others.includes(line))
    .map(({ name }) => ({
      code: 'unused',
      span: name.span,
      message: tried.includes(name.text)
        ? `This proposal does without ${name.text}. To insist on it, list it and the other constraints in “constraints:”.`
        : `${name.text} is not used by any constraint of this proposal.`,
    }));
}
