/** A guess at the underlying forms, checked as a theory over all of Gen. */
import type { Lattice, PathCandidate } from '../grammar/lattice';
import { groupBy, range, uniqueBy } from '../lists';
import type { Hierarchy } from '../ot/hierarchy';
import type { Segment } from '../phonology/features/segment';
import {
  formOf,
  inputKey,
  outputKey,
  plainSound,
  segmentsOf,
  spelled,
  type Form,
} from '../phonology/forms/form';
import type { Attestation } from '../phonology/parses';
import type { SegmentPhonology } from '../phonology/phonology';
import { phonologyOf, type Named, type Theory } from '../phonology/theory';
import { type ParadigmCell, type Paradigms, type WordForm } from './model';
import { codesOf, phonesOf, STEM, type Parts, type Phones, type Starts } from '../induction/space/phones';
import { Onsets } from '../induction/space/onsets';

/** A cell with its underlying form. A cell that asks for a prediction has no form. */
export interface GuessedWord {
  readonly cell: ParadigmCell;
  readonly input: Parts;
  readonly form?: WordForm;
  /** Whether the form is checked without the dots that it was typed with. */
  readonly isUndotted?: boolean;
}

export interface GuessedGrammar {
  readonly constraints: readonly Named[];
  /** What Gen inserts, if that is not left to the language. */
  readonly inserts?: readonly Segment[];
}

export class CheckedGuess {
  readonly theory: Theory;
  readonly phonology: SegmentPhonology;
  private knownOnsets?: Onsets;

  /** The theory knows only these words, so that a word list of them has the same Gen. */
  constructor(
    readonly words: readonly GuessedWord[],
    readonly grammar: GuessedGrammar,
    private readonly paradigms: Paradigms,
  ) {
    const { language, inventory } = paradigms;
    const mappings = words.map((word) => ({
      input: this.inputOf(word.input),
      outputs: word.form ? [{ form: this.outputOf(word), isAttested: true }] : [],
    }));
    const used = new Set(words.flatMap(({ input, form }) => codesOf(input.join('') + (form?.phones ?? ''))));
    const segments = language.isClosed ? language.segments : inventory.filter((_, code) => used.has(code));
    this.theory = {
      language: { ...language, segments, mappings, inserts: grammar.inserts ?? language.inserts },
      constraints: grammar.constraints,
    };
    this.phonology = phonologyOf(this.theory);
  }

  get forms(): WordForm[] {
    return this.words.flatMap(({ form }) => form ?? []);
  }

  get onsets(): Onsets {
    return (this.knownOnsets ??= Onsets.of(
      this.paradigms.inventory,
      this.words.map(({ input, form, isUndotted }) => ({
        input,
        form: form && isUndotted ? { phones: form.phones } : form,
      })),
    ));
  }

  /** The words whose forms Gen cannot make of their inputs. */
  get ungenerated(): GuessedWord[] {
    return this.words.filter(
      (word) => word.form && this.phonology.parsesOf(this.inputOf(word.input), this.outputOf(word)).isEmpty,
    );
  }

  /** The other forms, by input. */
  get attested(): Attestation[] {
    const { phonology, ungenerated } = this;
    const words = this.words.filter((word) => word.form && !ungenerated.includes(word));
    return [...groupBy(words, ({ input }) => inputKey(this.inputOf(input))).values()].map((same) => {
      const input = this.inputOf(same[0].input);
      const forms = uniqueBy(
        same.map((word) => this.outputOf(word)),
        outputKey,
      );
      return { input, forms, parses: forms.map((form) => phonology.mostFaithful(input, form)!) };
    });
  }

  inputOf(parts: Parts): Form {
    const morphemes = parts.map((phones, part) => ({
      sounds: this.segmentsIn(phones).map(plainSound),
      isRoot: part === STEM,
    }));
    return { morphemes: morphemes.filter(({ sounds }) => sounds.length > 0) };
  }

  outputOf({ form, isUndotted }: GuessedWord): Form {
    const dots = (!isUndotted && form!.dots) || [];
    return formOf(
      this.segmentsIn(form!.phones).map((segment, at) =>
        at > 0 && dots.length > 0 ? { segment, opens: dots.includes(at) } : plainSound(segment),
      ),
    );
  }

  with(words: readonly GuessedWord[]): CheckedGuess {
    return new CheckedGuess(words, this.grammar, this.paradigms);
  }

  /** Drops the forms that fail until none does, since each has a say in what Gen is. */
  withoutFailures(ranking: Hierarchy): CheckedGuess {
    const failures = this.failures(ranking);
    return failures.size === 0
      ? this
      : this.with(this.words.filter(({ form }) => !form || !failures.has(form))).withoutFailures(ranking);
  }

  /** The forms that are not the only winners, each with a rival if Gen has one. */
  failures(ranking: Hierarchy): Map<WordForm, PathCandidate | undefined> {
    const ungenerated = new Set(this.ungenerated);
    return new Map(
      this.words.flatMap((word): [WordForm, PathCandidate | undefined][] => {
        const { input, form } = word;
        if (!form) return [];
        const groups = ungenerated.has(word) ? [] : this.winners(input, ranking);
        const heard = this.outputOf({ ...word, isUndotted: true });
        const others = groups.map((group) => group.heardOtherThan([heard])).find(({ isEmpty }) => !isEmpty);
        return others || groups.length === 0 ? [[form, others?.example()]] : [];
      }),
    );
  }

  /** What wins. Of forms that tie it gives a few. */
  outputs(input: Parts, ranking: Hierarchy): PathCandidate[] {
    const all = this.winners(input, ranking).flatMap((group) => {
      const one = group.example();
      return group.differInSound() ? [one, group.heardOtherThan([one.overt]).example()] : [one];
    });
    return uniqueBy(all, ({ overt }) => overt);
  }

  /** Where the syllables begin in the winners that have some sounds. Without a constraint on syllables, all the usual divisions tie. */
  startsIn(input: Parts, phones: Phones, ranking: Hierarchy): Starts {
    const { phonology, onsets } = this;
    if (!phonology.seesSyllables) return onsets.startsIn(phones);
    const sounds = this.segmentsIn(phones).map(plainSound);
    const mayOpen = (at: number): boolean => {
      const divided = formOf(sounds.with(at, { ...sounds[at], opens: true }));
      return this.winners(input, ranking).some((group) => !group.heardAs(divided).isEmpty);
    };
    const vowels = onsets.vowelsIn(phones);
    return vowels.slice(1).map((vowel, v) =>
      range(vowel + 1)
        .slice(vowels[v] + 1)
        .filter(mayOpen),
    );
  }

  /** A candidate's sounds, with its dots if Gen builds syllables. */
  dividedAs(candidate: PathCandidate): string {
    const slots = this.phonology.linksOf(candidate).flatMap(({ output }) => output ?? []);
    return spelled(slots.map(({ segment, position }) => ({ segment, opens: position?.opens })));
  }

  phonesIn(candidate: PathCandidate): Phones {
    const segments = this.phonology.linksOf(candidate).flatMap(({ output }) => output?.segment ?? []);
    return phonesOf(segments.map((segment) => this.paradigms.inventory.indexOf(segment)));
  }

  /** An input with a segment that Gen does not know has no winner. */
  private winners(parts: Parts, ranking: Hierarchy): readonly Lattice<Form>[] {
    const input = this.inputOf(parts);
    const isKnown = segmentsOf(input).every((segment) => this.phonology.spec.inventory.includes(segment));
    return isKnown ? this.phonology.optima(input, ranking) : [];
  }

  private segmentsIn(phones: Phones): Segment[] {
    return codesOf(phones).map((code) => this.paradigms.inventory[code]);
  }
}
