/** Whether one ranking would fit a file's forms if it had one constraint more. */
import type { Effort } from '../../../engine/effort';
import { Table } from '../../../engine/eval/table';
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import type { Candidate, Datum } from '../../../engine/ot/model';
import type { Space } from '../../../engine/search/rankings';
import { Rivals } from '../../../engine/search/rivals';
import { solve } from '../../../engine/search/solve';
import { mentionsSyllables } from '../../../engine/phonology/constraints/definition';
import { divisionsFor } from '../../../engine/phonology/gen/syllables';
import { annotationsFor } from '../../../engine/phonology/gen/spec';
import { planOf, type Named } from '../../study/segments/gen';
import { SegmentalPhonology } from '../../study/segments/phonology';
import type { Attestation } from '../../study/segments/settle';
import type { Setup } from '../../study/segments/setup';

/** What is charged for building the candidates of one input. */
export const INPUT_EFFORT = 50_000;

/** A file with segments, and the forms that one ranking ought to give. */
export interface Case {
  readonly setup: Setup;
  readonly phonology: SegmentalPhonology;
  readonly attested: readonly Attestation[];
  readonly restrictions: Space['restrictions'];
}

/** Forms that no ranking gives together, and the rivals that show it. */
export interface Conflict {
  readonly attested: readonly Attestation[];
  readonly rivals: readonly Candidate[];
}

/** A constraint that ends every conflict, and a ranking that shows it. It comes after the file's own. */
export interface Cure {
  readonly added: Named;
  readonly phonology: SegmentalPhonology;
  readonly ranking: Hierarchy;
}

/** The file's constraints and one more, which lets Gen do nothing new but build syllables. */
export function withAdded({ setup, phonology }: Case, { name, definition }: Named): SegmentalPhonology {
  const { sounds, names, spec, system } = phonology;
  const definitions = [...system.definitions, definition];
  return new SegmentalPhonology(sounds, [...names, name], definitions, {
    ...spec,
    ...annotationsFor(definitions),
    divisions: definition.some(mentionsSyllables)
      ? divisionsFor(definitions, [...spec.inventory, ...spec.inserts], planOf(setup, []).material.clusters)
      : spec.divisions,
  });
}

/** Its candidates are built, and charged for, only if the search comes to it. */
function datumOf(
  { input, forms, readings, isFixed }: Attestation,
  phonology: SegmentalPhonology,
  effort: Effort,
): Datum {
  let made: Pick<Datum, 'tableau' | 'acceptable'> | undefined;
  const make = (): NonNullable<typeof made> => {
    effort.spend(INPUT_EFFORT);
    if (!isFixed)
      return {
        tableau: { input, candidates: phonology.candidatesOf(input) },
        acceptable: phonology.parsesOf(input, forms[0]),
      };
    const own = readings.map(({ parse }) => phonology.mostFaithful(input, parse)!);
    return {
      tableau: { input, candidates: phonology.rivalling(input, forms, own) },
      acceptable: new Table(own.slice(0, 1)),
    };
  };
  return {
    overt: forms[0],
    frequency: 1,
    get tableau() {
      return (made ??= make()).tableau;
    },
    get acceptable() {
      return (made ??= make()).acceptable;
    },
  };
}

/** A ranking that gives some of the forms, or a conflict among them. Nothing once the effort is spent. */
export function tried(
  { attested, restrictions }: Pick<Case, 'attested' | 'restrictions'>,
  phonology: SegmentalPhonology,
  effort: Effort,
): { order?: readonly number[]; conflict?: Conflict } {
  if (effort.exhausted) return {};
  const data = attested.map((each) => datumOf(each, phonology, effort));
  const rivals = new Rivals();
  const solution = solve(data, { constraints: phonology.names, restrictions }, effort, rivals);
  if (solution.kind !== 'conflict') return solution.kind === 'ranking' ? { order: solution.order } : {};
  return {
    conflict: {
      attested: solution.data.map((datum) => attested[data.indexOf(datum)]),
      rivals: solution.data.flatMap((datum) => rivals.of(datum)),
    },
  };
}

/** The constraints that some rival violates, and whose names can stand beside `&` or before `in`. */
export function partsFor({ setup, phonology }: Case, { rivals }: Conflict): (Named & { column: number })[] {
  return phonology.names
    .map((name, column) => ({ name, column, definition: phonology.system.definitions[column] }))
    .filter(
      ({ name, column, definition }) =>
        rivals.some(({ violations }) => violations[column] > 0) &&
        !definition[0].conjunction &&
        !/&|\sor\s|\s(syllable|word)s?$/.test(name) &&
        setup.vocabulary.tried(name)?.length === definition.length,
    );
}
