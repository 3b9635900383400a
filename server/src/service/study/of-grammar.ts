import { range } from '../../engine/lists';
import { fromOrder, type Hierarchy, fromStrata } from '../../engine/ot/hierarchy';
import { Refusal } from '../../engine/refusal';
import { ConstraintIndex } from '../../formats/constraint-index';
import type { Document } from '../../formats/document';
import type { Finding } from '../../formats/finding';
import { claimOf } from './ranking-line';
import { type Phonology } from '../../engine/grammar/phonology';
import { compiled, grammarFileOf, grammarOf, indexOf } from './grammars';
import { hierarchySource, hierarchyIn } from './ranking';
import { documentOf, refuseErrors, type Sources } from './sources';
import type { Study } from './study';
import { FsotPhonology } from './fsot-phonology';
import { hasSegments } from '../../formats/segments/settings';
import { rankedStudy, studyOf } from './load';
import { chainsOf, fromChains } from '../../engine/ot/partial-order';
import type { Sheet } from '../../formats/sheet/sheet';

export const NO_SCRIPT =
  'A foma script has the definitions of a .fsot grammar, and foma has no features to define these constraints with. Compile this grammar to AT&T text, which foma reads with “read att”.';

/** A word list's ranking line, over all the grammar's constraints. Those that the list does not use take no part. */
function listClaim(sources: Sources, index: ConstraintIndex): Hierarchy | undefined {
  const { kind, settings } = documentOf(sources.main);
  if (kind !== 'words' || !settings.ranking) return undefined;
  const { claim, problem } = studyOf(sources);
  const strata = claim!.strata.map((stratum) => stratum.map((c) => index.find(problem.constraints[c])!));
  return fromStrata(strata, index.names.length, 'any-order');
}

/** For a job on the grammar itself. With a `.fsot` grammar, it is the study of that file, and has no data. */
export function grammarStudy(
  sources: Sources,
  hierarchyPath?: string,
): Study<Document> & { readonly phonology: Phonology } {
  const { main, linked } = sources;
  const document = documentOf(main);
  if (document.kind === 'paradigms' || hasSegments(document.settings)) {
    const study = rankedStudy(sources, { hierarchy: hierarchyPath, unchecked: true });
    if (study.phonology) return { ...study, phonology: study.phonology };
    throw new Refusal(
      `${main.name}: A column that is counted by hand has no marks for the rest of Gen. Give every column a definition.`,
    );
  }
  if (document.kind === 'hierarchy')
    throw new Refusal(
      `${main.name}: This is just a ranking. Start from the grammar, the tableaux or the words that it is for, and name this file in --hierarchy.`,
    );
  if (document.kind === 'tableaux' && !linked.grammar)
    throw new Refusal(
      `${main.name}: A machine is made from Gen and the constraints’ definitions, and these tableaux have only their rows. Add “segments:” or “grammar:”.`,
    );
  const findings: Finding[] =
    document.kind === 'grammar' ? [...document.findings, ...compiled(document).findings] : [];
  const grammar =
    document.kind === 'grammar'
      ? compiled(document).grammar
      : grammarOf(document.settings, sources, findings);
  refuseErrors(main, findings);

  const index = indexOf(grammar!);
  const source = hierarchySource(sources, hierarchyPath);
  // A ranking line is over the columns, which are only some of the grammar's constraints.
  const claim = document.kind === 'tableaux' && claimOf(document);
  const chains = (claim ? chainsOf(claim) : []).map((chain) =>
    index.strata(
      chain.map((stratum) => stratum.map((c) => (document as Sheet).constraints[c])),
      findings,
    ),
  );
  const claimed = claim ? fromChains(chains, index.names.length) : undefined;
  refuseErrors(main, findings);
  return {
    document: document.kind === 'grammar' ? document : grammarFileOf(linked)!,
    findings,
    index,
    entries: [],
    problem: { constraints: index.names, tableaux: [], data: [], restrictions: [] },
    phonology: FsotPhonology.of(grammar!, range(index.names.length)),
    hierarchy: source ? hierarchyIn({ index }, source) : (claimed ?? listClaim(sources, index)),
    spanOf: () => undefined,
    nameOf: ({ overt }) => overt,
  };
}

/**
 * The hierarchy that one transducer stands for. A transducer adds up the marks of a stratum, so where the order within
 * strata is left open, it takes the one in which they are written. `note` then says so.
 */
export function forTransducer(hierarchy: Hierarchy): { hierarchy: Hierarchy; note?: string } {
  const { reading, strata, values } = hierarchy;
  if (reading === 'weights')
    throw new Refusal(
      'One transducer can stand for a ranking, but not for weights. Learn a ranking, and use that.',
    );
  if (reading === 'sum' || strata.every(({ length }) => length === 1)) return { hierarchy };
  return {
    hierarchy: fromOrder(strata.flat(), values.length),
    note: 'The ranking leaves the order of some constraints open. The transducer ranks those as they are written.',
  };
}
