import { clonesFor } from '../../../engine/induction/clone';
import { clonedColumns } from '../../../engine/induction/columns';
import { settingEdit } from '../../../formats/edits/settings';
import type { Fix } from '../../../formats/finding';
import { bareForm } from '../../../formats/notation/forms';
import { writeMorpheme } from '../../../formats/segments/indices';
import type { Study } from '../../study/study';
import { some } from '../../wording';
import { addingDefined, addingTyped, conflictIn, rowsOf } from './new-constraint';
import { MOST_OFFERED, type Repair } from './repair';

/** A constraint with a definition is cloned for the morphemes of a new index. */
function withIndex(study: Study): Fix[] | undefined {
  const conflict = conflictIn(study);
  if (!conflict) return undefined;
  let name = 'L';
  for (let n = 2; study.segments!.setup.vocabulary.indices.has(name); n++) name = `L${n}`;
  return clonesFor(...conflict, name)
    .slice(0, MOST_OFFERED)
    .map((clone) => {
      const [original, morphemes] = [
        study.problem.constraints[clone.original],
        clone.index.morphemes.map(writeMorpheme),
      ];
      const index = settingEdit(study.document, 'index', `${name} = ${morphemes.join(', ')}`);
      const edits = [index, ...addingDefined(study, `${original} in ${name}`, clone)];
      return { title: `Clone ${original} for ${some(morphemes)}`, edits };
    });
}

/** A column that is typed by hand gets a second one, whose name lists the morphemes. */
function withColumn(study: Study): Fix[] {
  const rows = rowsOf(study);
  const clones = rows ? clonedColumns(rows, (input) => bareForm(input).split(/[-+=]/).filter(Boolean)) : [];
  return clones.slice(0, MOST_OFFERED).map((clone) => {
    const [original, { morphemes }] = [study.problem.constraints[clone.original], clone];
    const edits = addingTyped(study, `${original}(${morphemes.join(', ')})`, clone);
    return { title: `Clone ${original} for ${some(morphemes)}`, edits };
  });
}

export const cloning: Repair = {
  mends: ['conflict', 'loss'],
  offersFor: ({ study }) => [{ fixes: withIndex(study) ?? withColumn(study) }],
};
