/** What an analysis does with a file that has levels or serial derivation, if it has no variant for those. */
import { Refusal } from '../../engine/refusal';
import type { Analysis } from '../contract/analysis';
import type { Derivations } from '../study/derivations/model';
import type { Sources } from '../study/sources';
import { notesOnSteps } from '../views/underivable';

const LEAVE_OUT = 'Take out the lines of the derivation to do this for one ranking.';

/** By analysis: why the theory has no such thing for a derivation, and what to do instead. */
const REASONS: Readonly<Record<string, (derived: Derivations) => string>> = {
  compile: ({ isSerial }) =>
    isSerial
      ? 'A serial derivation repeats its evaluation without bound, and no transducer can do that. Show the winners to see what each word becomes.'
      : 'A level sees just what its innermost brackets hold, and no transducer can match brackets. To compile one level, write its ranking as “ranking:” in a file without levels.',
  phonotactics: () =>
    `Phonotactic learning takes each word as its own input, which comes out unchanged, so it learns nothing of derivations. ${LEAVE_OUT}`,
  cophonologies: () =>
    `Cophonologies and derivations are rival accounts of words that no one ranking explains. ${LEAVE_OUT}`,
  suggest: () =>
    `A new constraint is found by setting a winner against its rivals, and in a derivation that fails the winners on the way are unknown. ${LEAVE_OUT}`,
};

/** These look at the file itself, and not at its steps. */
const OF_THE_FILE = ['check', 'inventory', 'draw', 'syllable-weight'];

/** Any other analysis takes each step as an ordinary evaluation, and says so. */
export function forDerivations(analysis: Analysis, derived: Derivations): Analysis {
  if (analysis.derivational || OF_THE_FILE.includes(analysis.id))
    return { ...analysis, ...analysis.derivational };
  const reason = REASONS[analysis.id]?.(derived);
  const refuse = (_: unknown, { main }: Sources): never => {
    throw new Refusal(`${main.name}: ${reason}`);
  };
  // The options of a run are filled in before it starts.
  if (reason) return { ...analysis, fields: refuse };
  return {
    ...analysis,
    async run(context, options) {
      const result = await analysis.run(context, options);
      // Counting the marks of tableaux needs no ranking.
      if (analysis.id === 'count' && derived.parts.length > 0) return result;
      return { ...result, leftOut: [...notesOnSteps(derived), ...(result.leftOut ?? [])] };
    },
  };
}
