import type { Finding } from '../../formats/finding';
import { stressGrammarFile } from '../../formats/fsot/built-in';
import { declaredIndex } from '../../formats/fsot/read';
import type { HierarchyFile } from '../../formats/hierarchy';
import { comparableName, nearlySame } from '../../formats/notation/similar';

/**
 * A hierarchy does not say which constraints it ranks. Where most of its names are the stress grammar's, one that
 * is a typo away from another of them is reported. The files that use it report every other unknown name.
 */
export function checkHierarchy({ strata }: HierarchyFile): Finding[] {
  const index = declaredIndex(stressGrammarFile());
  const names = strata.flat();
  const unknown = names.filter(({ text }) => index.find(text) === undefined);
  if (2 * unknown.length > names.length) return [];
  return unknown
    .filter(({ text }) => index.names.some((name) => nearlySame(comparableName(name), comparableName(text))))
    .map((name) => index.unknown(name, names));
}
