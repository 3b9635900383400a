/** Derivations over segments. */
import { byLevels, serially, type Deriver, type Pass } from '../../../engine/derivations/model';
import type { PathCandidate } from '../../../engine/grammar/lattice';
import { sameViolations } from '../../../engine/ot/model';
import { type Form, overtOf, formOf, soundsOf } from '../../../engine/phonology/forms/form';
import { Changes } from '../../../engine/phonology/gen/changes';
import { isMember } from '../../../engine/phonology/constraints/definition';
import { namedFeatures, genSpecFor, type GenSpec } from '../../../engine/phonology/gen/spec';
import {
  atMostOneOperation,
  namesPlaceless,
  nextInput,
  PLACELESS,
  stepwise,
} from '../../../engine/phonology/gen/steps';
import { genOf, following, definitionsOf } from '../../../engine/phonology/theory';
import { LIMITS } from '../../../formats/limits';
import type { SegmentList } from '../segments/of-words';
import { SegmentPhonology } from '../../../engine/phonology/phonology';

/** @param marksRoot whether it has its √ even where that goes without saying. */
function written({ morphemes }: Form, marksRoot = false): string {
  const first = morphemes.find(({ sounds }) => sounds.length > 0) ?? morphemes[0];
  return morphemes
    .map((each) => (each.isRoot && (marksRoot || each !== first) ? '√' : '') + overtOf(formOf(each.sounds)))
    .join('-');
}

/** The file's constraints at work, with a Gen that does what those that take part count. */
function phonologyFor(
  { theory }: SegmentList,
  takesPart: (c: number) => boolean,
  adapt: (plan: GenSpec, changes: Changes) => GenSpec,
): SegmentPhonology {
  const { material: all } = genOf(theory);
  const own = following(theory, takesPart);
  const definitions = definitionsOf(own);
  const changes = new Changes(namedFeatures(definitions), all.changes.shown);
  const plan = adapt(genSpecFor(definitions, { ...all, changes }), changes);
  // What one pass inserts, another reads.
  const inventory = [...new Set([...plan.inventory, ...all.inserts])];
  return new SegmentPhonology(theory.language.script, own.constraints, { ...plan, inventory });
}

/** @param marksRoot whether a form has a root only where it has a √. An affix in brackets has none. */
function passOf(phonology: SegmentPhonology, marksRoot = false): Pass {
  const isRootless = (form: string): boolean => marksRoot && !form.includes('√');
  const inputOf = (form: string): Form => {
    const input = phonology.inputOf(form);
    return isRootless(form) ? { morphemes: input.morphemes.map(({ sounds }) => ({ sounds })) } : input;
  };
  return {
    candidatesOf: (form) => phonology.candidatesOf(inputOf(form)),
    nextOf: (form, candidate) =>
      written(nextInput(phonology.linksOf(candidate as PathCandidate), inputOf(form)), marksRoot),
    shown: ({ overt }) => overt,
    mostFaithful(form, candidate) {
      const plainest = phonology.mostFaithful(
        phonology.inputOf(form),
        phonology.script.outputOf(candidate.overt)!,
      );
      return plainest && sameViolations(plainest.violations, candidate.violations) ? plainest : candidate;
    },
    isTooLong: (form) =>
      form.length > LIMITS.segments && soundsOf(phonology.script.outputOf(form)!).length > LIMITS.segments,
  };
}

/** How a file's words are derived, and the phonology whose candidates are heard. */
export interface Deriving {
  readonly derive: Deriver;
  readonly last: SegmentPhonology;
}

export function serialSegments(list: SegmentList, takesPart: (c: number) => boolean): Deriving {
  const {
    constraints,
    phonology: {
      spec: { inventory },
    },
  } = list;
  const isGradual = namesPlaceless(constraints.map(({ definition }) => definition));
  const placeless = inventory.filter((segment) => isGradual && isMember(segment, PLACELESS));
  const phonology = phonologyFor(list, takesPart, (plan, changes) => stepwise(plan, changes, placeless));
  const oneStep = atMostOneOperation(phonology.system.linkOf);
  const stageAt = serially({
    ...passOf(phonology),
    candidatesOf: (form) => phonology.candidatesOf(phonology.inputOf(form)).within(oneStep),
  });
  return { derive: (input) => stageAt(written(phonology.inputOf(input))), last: phonology };
}

/** @param levels for each, whether a constraint takes part. */
export function segmentsByLevels(list: SegmentList, levels: readonly ((c: number) => boolean)[]): Deriving {
  const phonologies = levels.map((takesPart) => phonologyFor(list, takesPart, (plan) => plan));
  const seesRoots = list.phonology.spec.morphemes?.seesRoots;
  const derive = byLevels(
    phonologies.map((phonology) => passOf(phonology, seesRoots)),
    (word) => phonologies[0].overtOf(word),
  );
  const rooted = (word: string): string =>
    (word.includes('√') ? word : `√${word}`).replace(/√([-+=[]+)/, '$1√');
  return { derive: (word) => derive(seesRoots ? rooted(word) : word), last: phonologies.at(-1)! };
}
