/** An analysis as an ordinary word list, which is also how it is checked over all of Gen. */
import { Lattice, PathCandidate } from '../../../engine/grammar/lattice';
import { range, uniqueBy } from '../../../engine/lists';
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import {
  inputOf,
  phonesOf,
  type Cell,
  type WordForm,
  type Lexicon,
  type Parts,
  type Phones,
  type Starts,
} from '../../../engine/paradigms/model';
import { Onsets } from '../../../engine/paradigms/onsets';
import { unlessRefused } from '../../../engine/refusal';
import { formOf, spelled, type Sound, type Form } from '../../../engine/phonology/forms/form';
import { isError } from '../../../formats/finding';
import { writeGloss } from '../../../formats/notation/forms';
import type { Settings } from '../../../formats/settings';
import { readWords } from '../../../formats/words/read';
import { movedLines, segmentLines } from '../../../formats/writers/plain-sheet';
import type { SettingLine } from '../../../protocol';
import { type SegmentList, segmentList } from '../segments/of-words';
import { SegmentPhonology } from '../../../engine/phonology/phonology';
import type { Sources } from '../sources';
import { marked, written } from '../../../formats/transcription/accents';
import type { ProblemSet } from './problem-set';

export interface Word {
  readonly cell: Cell;
  readonly input: Parts;
  readonly form?: WordForm;
  /** Whether the form is listed without the dots that it was typed with. */
  readonly isUndotted?: boolean;
}

export interface Listing {
  /** Those that name the constraints. */
  readonly settings: readonly SettingLine[];
  readonly words: readonly Word[];
}

const writeInput = ([prefix, stem, suffix]: readonly string[]): string =>
  [prefix, prefix ? `√${stem}` : stem, suffix].filter(Boolean).join('-');

export const wordsOf = (
  cells: readonly (Cell | WordForm)[],
  lexicon: Lexicon,
  { paradigms }: ProblemSet,
): Listing['words'] =>
  cells.map((cell) => ({
    cell,
    input: inputOf(cell, lexicon, paradigms),
    form: 'phones' in cell ? cell : undefined,
  }));

/** @param own those of the table, of which the ones about segments are kept. */
export function writeSettings(
  { settings }: Listing,
  own: Settings,
  move: (path: string) => string = (path) => path,
): string[] {
  return [
    ...(own.segments || own.use ? [] : [{ key: 'segments', value: 'ipa' }]),
    ...movedLines(segmentLines(own), move),
    ...settings,
  ].map(({ key, value }) => `${key}: ${value}`);
}

export function writeDatum(morphemes: readonly string[], form: string | undefined, gloss = ''): string {
  return [`/${writeInput(morphemes)}/`, form && `-> [${form}]`, writeGloss(gloss)].filter(Boolean).join(' ');
}

/** A word with what Gen can make of it: its sounds and dots. */
export function writeSounds(
  { input, form, isUndotted }: Word,
  { spell, namesOf }: ProblemSet,
  gloss?: string,
): string {
  const starts = (!isUndotted && form?.dots) || [];
  return writeDatum(
    input.map(spell),
    form && written(marked(namesOf(form.phones), { starts, hasDots: true })),
    gloss,
  );
}

/** A listing at work. */
export class CheckedList {
  readonly list: SegmentList;
  readonly phonology: SegmentPhonology;
  private readonly firstLine: number;
  private knownOnsets?: Onsets;

  constructor(
    readonly listing: Listing,
    private readonly set: ProblemSet,
    private readonly sources: Sources,
  ) {
    const lines = [
      ...writeSettings(listing, set.file.settings),
      ...listing.words.map((word) => writeSounds(word, set)),
    ];
    this.list = segmentList(readWords(lines), { ...sources });
    this.phonology = this.list.phonology;
    this.firstLine = lines.length - listing.words.length;
  }

  get forms(): WordForm[] {
    return this.listing.words.flatMap(({ form }) => form ?? []);
  }

  get onsets(): Onsets {
    return (this.knownOnsets ??= Onsets.of(
      this.set.paradigms.inventory,
      this.listing.words.map(({ input, form, isUndotted }) => ({
        input,
        form: form && isUndotted ? { phones: form.phones } : form,
      })),
    ));
  }

  with(words: readonly Word[]): CheckedList {
    return new CheckedList({ ...this.listing, words }, this.set, this.sources);
  }

  /** Drops the forms that fail until none does, since each has a say in what Gen is. */
  withoutFailures(ranking: Hierarchy): CheckedList {
    const failures = this.failures(ranking);
    return failures.size === 0
      ? this
      : this.with(this.listing.words.filter(({ form }) => !form || !failures.has(form))).withoutFailures(
          ranking,
        );
  }

  formAt(line: number | undefined): WordForm | undefined {
    return this.listing.words[(line ?? -1) - this.firstLine]?.form;
  }

  /** The forms that Gen cannot make, each with the reason. */
  get unreadable(): Map<WordForm, string> {
    return new Map(
      this.list.study.findings.flatMap((finding) => {
        const form = isError(finding) && this.formAt(finding.span.line);
        return form ? [[form, finding.message] as const] : [];
      }),
    );
  }

  textOf(input: Parts): string {
    return writeInput(input.map(this.set.spell));
  }

  formOf(input: Parts): Form {
    return this.phonology.inputOf(this.textOf(input));
  }

  /** Nothing for an input with a segment that Gen does not know. */
  winners(input: Parts, ranking: Hierarchy): readonly Lattice[] {
    return unlessRefused(
      () => this.phonology.optima(this.formOf(input), ranking),
      () => [],
    );
  }

  /** The forms that are not the only winners, each with a rival if Gen has one. */
  failures(ranking: Hierarchy): Map<WordForm, PathCandidate | undefined> {
    const { unreadable } = this;
    return new Map(
      this.listing.words.flatMap(({ input, form }): [WordForm, PathCandidate | undefined][] => {
        if (!form || unreadable.has(form)) return form ? [[form, undefined]] : [];
        const groups = this.winners(input, ranking);
        const sound = this.set.spell(form.phones);
        const others = groups.map((group) => group.heardOtherThan([sound])).find(({ isEmpty }) => !isEmpty);
        return others || groups.length === 0 ? [[form, others?.example()]] : [];
      }),
    );
  }

  /** What wins, as many as tie up to a few. */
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
    if (!phonology.spec.divisions) return onsets.startsIn(phones);
    const sounds = this.set.namesOf(phones).map((name): Sound => ({ segment: phonology.script.find(name)! }));
    const mayOpen = (at: number): boolean => {
      const readings = phonology.system.gen.parsesOf(
        formOf(sounds.with(at, { ...sounds[at], opens: true })),
        this.formOf(input),
      );
      return this.winners(input, ranking).some((group) => !group.within(readings).isEmpty);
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
    const { inventory } = this.set.paradigms;
    const segments = this.phonology.linksOf(candidate).flatMap(({ output }) => output?.segment ?? []);
    return phonesOf(segments.map(({ name }) => inventory.findIndex((each) => each.name === name)));
  }
}
