import type { Method } from '../../engine/compile/compile';
import type { Grammar } from '../../engine/grammar/system';
import { range } from '../../engine/lists';
import type { Hierarchy } from '../../engine/ot/hierarchy';
import { Refusal } from '../../engine/refusal';
import type { Finding } from '../../formats/finding';
import type { GrammarFile } from '../../formats/fsot/read';
import { claimOf } from './ranking-line';
import { Evaluator } from './evaluator';
import { compiled, grammarFileOf, grammarOf, indexOf } from './grammars';
import { hierarchySource, hierarchyIn } from './ranking';
import { documentOf, refuseErrors, type Sources } from './sources';

/** A whole grammar, from a `.fsot` file or from a file that names one. */
export interface GrammarStudy {
  readonly file: GrammarFile;
  readonly grammar: Grammar;
  readonly evaluator: Evaluator;
  /** The one that the option or the file names, over all the grammar's constraints. */
  readonly hierarchy?: Hierarchy;
}

export function grammarStudy(sources: Sources, hierarchyPath?: string): GrammarStudy {
  const { main, linked } = sources;
  const document = documentOf(main);
  if (document.kind === 'hierarchy' || (document.kind === 'tableaux' && !linked.grammar)) {
    throw new Refusal(`${main.name}: This needs a .fsot grammar, or a file that names one with “grammar:”.`);
  }
  const findings: Finding[] =
    document.kind === 'grammar' ? [...document.findings, ...compiled(document).findings] : [];
  const grammar =
    document.kind === 'grammar'
      ? compiled(document).grammar
      : grammarOf(document.settings, sources, findings);
  refuseErrors(main, findings);

  const index = indexOf(grammar!);
  const source = hierarchySource(sources, hierarchyPath);
  const claim = document.kind === 'tableaux' ? claimOf(document) : undefined;
  const claimed = document.kind === 'tableaux' &&
    claim && {
      ...claim,
      strata: index.strata(
        claim.strata.map((stratum) => stratum.map((c) => document.constraints[c])),
        findings,
      ),
    };
  refuseErrors(main, findings);
  return {
    file: document.kind === 'grammar' ? document : grammarFileOf(linked)!,
    grammar: grammar!,
    evaluator: Evaluator.of(grammar!, range(index.names.length)),
    hierarchy: source ? hierarchyIn({ index }, source) : claimed || undefined,
  };
}

/** One transducer can stand for a hierarchy only if its strata sum their marks, or hold one constraint each. */
export function refuseUnlessSummed({ reading, strata }: Hierarchy, evaluator: Method['evaluator']): void {
  if (reading === 'weights' || (reading === 'any-order' && strata.some(({ length }) => length > 1))) {
    throw new Refusal(
      `Evaluation by ${evaluator} adds up the marks of a stratum, and this hierarchy's reading is ${reading}.`,
    );
  }
}
