/** Whether one ranking would fit a file's forms if it had one constraint more. */
import type { Effort } from '../../../engine/effort';
import { Table } from '../../../engine/eval/table';
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import type { Candidate, Datum } from '../../../engine/ot/model';
import { overtOf } from '../../../engine/phonology/forms/form';
import { clustersOf } from '../../../engine/phonology/material';
import type { Space } from '../../../engine/search/rankings';
import { Rivals } from '../../../engine/search/rivals';
import { solve } from '../../../engine/search/solve';
import { annotationsFor } from '../../../engine/phonology/gen/spec';
import { type Named } from '../../../engine/phonology/theory';
import { SegmentPhonology } from '../../../engine/phonology/phonology';
import { type Attestation, datumFor } from '../../../engine/phonology/parses';
import type { Setup } from '../../study/segments/setup';

/** What is charged for building the candidates of one input. */
export const INPUT_EFFORT = 50_000;

/** A file with segments, and the forms that one ranking ought to give. */
export interface Case {
  readonly setup: Setup;
  readonly phonology: SegmentPhonology;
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
  readonly phonology: SegmentPhonology;
  readonly ranking: Hierarchy;
}

/** The file's constraints and one more, which lets Gen do nothing new but build syllables. */
export function withAdded({ setup, phonology }: Case, { name, definition }: Named): SegmentPhonology {
  const { script, names, spec, system } = phonology;
  const definitions = [...system.definitions, definition];
  return new SegmentPhonology(
    script,
    [...names, name].map((each, c) => ({ name: each, definition: definitions[c] })),
    {
      ...spec,
      ...annotationsFor(definitions, { ...spec, clusters: clustersOf(setup.language) }),
    },
  );
}

/** Its candidates are built, and charged for, only if the search comes to it. */
function datumOf(
  { input, forms, readings, isFixed }: Attestation,
  phonology: SegmentPhonology,
  effort: Effort,
): Datum {
  let made: Pick<Datum, 'tableau' | 'acceptable'> | undefined;
  const make = (): NonNullable<typeof made> => {
    effort.spend(INPUT_EFFORT);
    if (!isFixed)
      return {
        tableau: { input: overtOf(input), candidates: phonology.candidatesOf(input) },
        acceptable: phonology.parsesOf(input, forms[0]),
      };
    const own = readings.map(({ parse }) =>
      phonology.mostFaithful(input, phonology.script.outputOf(parse)!)!,
    );
    return {
      tableau: { input: overtOf(input), candidates: phonology.rivalling(input, forms, own) },
      acceptable: new Table(own.slice(0, 1)),
    };
  };
  return {
    ...datumFor(forms[0]),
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
  phonology: SegmentPhonology,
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
