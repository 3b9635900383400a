/** Finds a grammar for some mappings. Words may begin with gl and still be divided mig.lin, so both ways of dividing are tried. */
import { Induction, type Induced } from './induction';
import { UNEXPLAINED, type AlignedForm } from './model';
import { isUnfaithful } from '../induction/space/phones';
import { Onsets } from '../induction/space/onsets';
import type { GrammarLearner } from './search';
import type { ConstraintSpace } from '../induction/space/space';

const totalOf = (grammar: Induced | undefined): number =>
  grammar ? grammar.cost + UNEXPLAINED * grammar.unexplained.size : Infinity;

/** Whether a word that changes has a cluster which could be an onset, and no typed dot makes any cluster one. */
function hangsOnClusters(readings: readonly AlignedForm[], onsets: Onsets): boolean {
  const startsWithCluster = ({ form: { phones, dots = [] } }: AlignedForm): boolean =>
    dots.some((at) => onsets.vowelsIn(phones.slice(at))[0] > 1);
  return (
    !readings.some(startsWithCluster) &&
    readings.some(
      ({ input, links }) =>
        links.some(isUnfaithful) && onsets.startsIn(input.join('')).some(({ length }) => length > 1),
    )
  );
}

export function inducing(space: ConstraintSpace): GrammarLearner<Induced> {
  const { inventory } = space.stock;
  return (readings, bound) => {
    const onsets = Onsets.of(inventory, readings);
    const usual = new Induction(readings, space, onsets).grammar(bound);
    const isGood = usual?.isPlain && usual.unexplained.size === 0;
    if (isGood || !space.stock.simpleOnsets || !hangsOnClusters(readings, onsets)) return usual;
    const simple = new Induction(readings, space, new Onsets(inventory)).plainGrammar(
      Math.min(bound, totalOf(usual)),
    );
    return simple?.keepsOnsetsSimple && totalOf(simple) < totalOf(usual) ? simple : usual;
  };
}
