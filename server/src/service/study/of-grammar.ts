import { range } from '../../engine/lists';
import { fromOrder, type Hierarchy } from '../../engine/ot/hierarchy';
import { Refusal } from '../../engine/refusal';
import { ConstraintIndex } from '../../formats/constraint-index';
import type { Document } from '../../formats/document';
import type { Finding } from '../../formats/finding';
import { type Phonology } from '../../engine/grammar/phonology';
import { compiled, grammarFileOf, grammarOf, indexOf } from './grammars';
import { hierarchySource, hierarchyIn } from './ranking';
import { documentOf, refuseErrors, type Sources } from './sources';
import type { Study } from './study';
import { FsotPhonology } from './fsot-phonology';
import { hasSegments } from '../../formats/segments/settings';
import { rankedStudy, draftStudy } from './load';
import { chainsOf, fromChains } from '../../engine/ot/partial-order';

export const NO_SCRIPT =
  'A foma script has the definitions of a .fsot grammar, and foma has no features to define these constraints with. Compile this grammar to AT&T text, which foma reads with “read att”.';

/** A file's ranking line over all its grammar's constraints. Those that the file does not use take no part. */
function claimOver(index: ConstraintIndex, sources: Sources): Hierarchy | undefined {
  if (!documentOf(sources.main).settings.ranking) return undefined;
  const { claim, problem, findings } = draftStudy(sources, { unchecked: true });
  refuseErrors(sources.main, findings);
  if (!claim) return undefined;
  const chains = chainsOf(claim).map((chain) =>
    chain.map((stratum) => stratum.map((c) => index.find(problem.constraints[c])!)),
  );
  return fromChains(chains, index.names.length);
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
  return {
    document: document.kind === 'grammar' ? document : grammarFileOf(linked)!,
    findings,
    index,
    entries: [],
    problem: { constraints: index.names, tableaux: [], data: [], restrictions: [] },
    phonology: FsotPhonology.of(grammar!, range(index.names.length)),
    hierarchy: source ? hierarchyIn({ index }, source) : claimOver(index, sources),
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
