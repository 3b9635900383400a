import { type Hierarchy } from '../../engine/ot/hierarchy';
import { chainsOf } from '../../engine/ot/partial-order';
import { ConstraintIndex } from '../../formats/constraint-index';
import { type Finding, readAs } from '../../formats/finding';
import { writeChains, readChains } from '../../formats/notation/names';
import type { Sheet } from '../../formats/sheet/sheet';
import type { Token } from '../../formats/text';
import type { WordList } from '../../formats/words/read';
import { namedStrata } from '../wording';

/** The `ranking:` line with its bottom stratum of omitted constraints, unless the line has a fault. */
export function claimOf({ ranking, settings, findings }: Sheet): Hierarchy | undefined {
  return ranking && !findings.some(({ span }) => span.line === settings.ranking?.key.span.line)
    ? ranking
    : undefined;
}

export interface RankingLine {
  readonly names: readonly Token[];
  /**
   * The ranking over the constraints that take part, unless the line has a fault.
   * @param isChosen whether an option chose them, so that the line may name others.
   */
  over(index: ConstraintIndex, isChosen: boolean): Hierarchy | undefined;
}

/** The `ranking:` line of a word list, which may itself say which constraints take part. */
export function readRankingLine(
  { settings: { ranking, hierarchy } }: WordList,
  findings: Finding[],
): RankingLine {
  if (ranking && hierarchy)
    findings.push(readAs(hierarchy.key.span, 'Beside a ranking line, this hierarchy is not used.'));
  const faults: Finding[] = [];
  const chains = ranking ? readChains(ranking.value, faults) : [];
  findings.push(...faults);
  return {
    names: chains.flat(2),
    over(index, isChosen) {
      const takesPart = ({ text }: Token): boolean => !isChosen || index.find(text) !== undefined;
      const unknown: Finding[] = [];
      const claim = index.ranking(
        chains.map((chain) => chain.map((stratum) => stratum.filter(takesPart))),
        unknown,
      );
      findings.push(...unknown);
      return unknown.length === 0 && faults.every(({ code }) => code !== 'syntax') ? claim : undefined;
    },
  };
}

export function writeRanking(hierarchy: Hierarchy, names: readonly string[]): string {
  return writeChains(chainsOf(hierarchy).map((chain) => namedStrata(chain, names)));
}

/** The weights of the `weights:` line, unless the line has a fault. */
export function statedWeights({ values, settings: { weights }, findings }: Sheet): Hierarchy | undefined {
  return weights && !findings.some(({ span }) => span.line === weights.key.span.line) ? values : undefined;
}
