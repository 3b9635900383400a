/** Finds a grammar for some mappings. Words may begin with gl and still be divided mig.lin, so both ways of dividing are tried. */
import { Induction, type Induced } from './induction';
import { isUnfaithful, UNEXPLAINED, type Reading } from './model';
import { Onsets } from './onsets';
import type { GrammarLearner } from './search';
import type { ConstraintSpace } from './workshop';

const totalOf = (grammar: Induced | undefined): number =>
  grammar ? grammar.cost + UNEXPLAINED * grammar.unexplained.size : Infinity;

/** Whether a word that changes has a cluster which could be an onset, and no typed dot makes any cluster one. */
function hangsOnClusters(readings: readonly Reading[], onsets: Onsets): boolean {
  const startsWithCluster = ({ form: { phones, dots = [] } }: Reading): boolean =>
    dots.some((at) => onsets.vowelsIn(phones.slice(at))[0] > 1);
  return (
    !readings.some(startsWithCluster) &&
    readings.some(
      ({ input, links }) =>
        links.some(isUnfaithful) && onsets.startsIn(input.join('')).some(({ length }) => length > 1),
    )
  );
}

export function inducing(workshop: ConstraintSpace): GrammarLearner<Induced> {
  const { inventory } = workshop.stock;
  return (readings, bound) => {
    const onsets = Onsets.of(inventory, readings);
    const usual = new Induction(readings, workshop, onsets).grammar(bound);
    const isGood = usual?.isPlain && usual.unexplained.size === 0;
    if (isGood || !workshop.stock.simpleOnsets || !hangsOnClusters(readings, onsets)) return usual;
    const simple = new Induction(readings, workshop, new Onsets(inventory)).plainGrammar(
      Math.min(bound, totalOf(usual)),
    );
    return simple?.keepsOnsetsSimple && totalOf(simple) < totalOf(usual) ? simple : usual;
  };
}
