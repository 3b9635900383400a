/** The changes to an analysis under which it would have a grammar. Each takes a search, so a trial of a fix does without them. */
import { unlessRefused } from '../../engine/refusal';
import type { Document } from '../../formats/document';
import type { Code, Finding } from '../../formats/finding';
import { hasSegments } from '../../formats/segments/settings';
import { isDerivational } from '../../formats/words/derivation';
import { sheetStudy } from '../study/of-tableaux';
import { counted } from '../study/segments/counted';
import { segmentList } from '../study/segments/of-words';
import type { Sources } from '../study/sources';
import { withColumnsOffered } from './new-columns';
import { withDerivationsOffered } from './opacity';
import { impasseOfList, impasseOfTableaux, type Impasse } from './segments/ways-out';
import { withCures } from './stress-cures';
import { blamingSecondary } from './words';

const WANTING_A_CONSTRAINT: readonly Code[] = [
  'bounded',
  'missing-candidate',
  'incompatible',
  'unexplainable',
  'tie',
];

/** The search for a constraint waits until it is asked for. It takes no variation, and no column that is counted by hand. */
function withSuggesting(
  findings: readonly Finding[],
  impasse: () => Impasse | undefined,
): readonly Finding[] {
  const has = (...codes: readonly Code[]): boolean => findings.some(({ code }) => codes.includes(code));
  if (!has(...WANTING_A_CONSTRAINT) || has('variation') || !unlessRefused(impasse, () => undefined))
    return findings;
  const fix = { title: 'Suggest a Constraint', analysis: 'suggest' };
  return findings.map((each) =>
    WANTING_A_CONSTRAINT.includes(each.code) ? { ...each, fixes: [...(each.fixes ?? []), fix] } : each,
  );
}

export function withRepairs(
  findings: readonly Finding[],
  document: Document,
  sources: Sources,
): readonly Finding[] {
  const isCounted = hasSegments(document.settings);
  if (document.kind === 'tableaux')
    return isCounted
      ? withSuggesting(findings, () => impasseOfTableaux(counted(document, sources)))
      : withColumnsOffered(findings, sheetStudy(document));
  if (document.kind !== 'words' || isDerivational(document.settings)) return findings;
  if (!isCounted) return blamingSecondary(withCures(findings, document, sources), document);
  const list = segmentList(document, sources);
  return withSuggesting(withDerivationsOffered(findings, list.study, sources), () => impasseOfList(list));
}
