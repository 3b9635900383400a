import { conjoinedColumns } from '../../../engine/induction/columns';
import { conjunctionsFor } from '../../../engine/induction/conjoin';
import type { Fix } from '../../../formats/finding';
import { addingDefined, addingTyped, conflictIn, rowsOf } from './new-constraint';
import { MOST_OFFERED, type Repair } from './repair';

export const conjoining: Repair = {
  mends: ['conflict', 'loss'],
  offersFor({ study }) {
    const [conflict, rows] = [conflictIn(study), rowsOf(study)];
    const found = conflict ? conjunctionsFor(...conflict) : rows ? conjoinedColumns(rows) : [];
    const fixes = found.slice(0, MOST_OFFERED).map((each): Fix => {
      const scope = 'scope' in each && each.scope !== 'segment' ? ` in ${each.scope}` : '';
      const name = each.conjuncts.map((c) => study.problem.constraints[c]).join(' & ') + scope;
      const edits = 'scope' in each ? addingDefined(study, name, each) : addingTyped(study, name, each);
      return { title: `Add the conjunction ${name}`, edits };
    });
    return [{ fixes }];
  },
};
