import { DEFAULT_BOUND } from '../../../engine/compile/choose';
import { provenTransducer } from '../../../engine/compile/compile';
import { Refusal } from '../../../engine/refusal';
import { writeFoma } from '../../../formats/fsot/foma';
import type { Result } from '../../contract/analysis';
import { compiled } from '../../study/grammars';
import { forTransducer, grammarStudy, NO_SCRIPT } from '../../study/of-grammar';
import { type Sources, stemOf } from '../../study/sources';
import { actions, text, runAction, saveAction } from '../../views/blocks';
import { namedStrata } from '../../wording';

const MAY_BE_INEXACT =
  'The script ranks by matching at precision 1, which may not be exact. Compiling writes one and checks it. On the command line, that is “otlab compile --format foma”.';

export function toFoma(sources: Sources, hierarchyPath?: string): Result {
  const { document: file, phonology, hierarchy: given } = grammarStudy(sources, hierarchyPath);
  if (file.kind !== 'grammar') throw new Refusal(NO_SCRIPT);
  const { grammar } = phonology;
  const { hierarchy, note } = given ? forTransducer(given) : {};
  const method = { evaluator: 'matching', precision: 1, bound: DEFAULT_BOUND } as const;
  const names = grammar.constraints.map(({ name }) => name);
  const ranked = hierarchy && { strata: namedStrata(hierarchy.strata, names), method };
  const script = writeFoma(file, grammar, compiled(file).machines, ranked);
  const isDoubtful = hierarchy && !provenTransducer(grammar, hierarchy.strata, method.precision);
  const notes = [...(note ? [note] : []), ...(isDoubtful ? [MAY_BE_INEXACT] : [])];
  return {
    title: 'Export',
    output: () => script,
    printsOutput: true,
    notes,
    json: () => ({ format: 'foma', text: script, notes }),
    blocks: () => [
      actions(
        isDoubtful
          ? runAction('Compile it', 'compile', { hierarchy: hierarchyPath })
          : saveAction('Save as a foma script', `${stemOf(sources.main.name)}.foma`, script),
      ),
      ...notes.map((note) => text(note, 'warning')),
    ],
  };
}
