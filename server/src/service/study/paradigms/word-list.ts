/** An analysis as an ordinary word list, which is also how it is checked over all of Gen. */
import { Lattice, PathCandidate } from '../../../engine/grammar/lattice';
import { uniqueBy } from '../../../engine/lists';
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import {
  inputOf,
  phonesOf,
  type Cell,
  type Form,
  type Lexicon,
  type Parts,
  type Phones,
} from '../../../engine/paradigms/model';
import { unlessRefused } from '../../../engine/refusal';
import { isError } from '../../../formats/finding';
import { readWords } from '../../../formats/words/read';
import { movedLines, segmentLines } from '../../../formats/writers/plain-sheet';
import type { SettingLine } from '../../../protocol';
import { type SegmentList, segmentList } from '../segments/of-words';
import { SegmentalPhonology } from '../segments/phonology';
import type { Sources } from '../sources';
import type { ProblemSet } from './problem-set';

export interface Listing {
  /** Those that name the constraints. */
  readonly settings: readonly SettingLine[];
  readonly words: readonly { readonly cell: Cell; readonly input: Parts; readonly form?: Form }[];
}

export function writeInput(input: Parts, spell: (phones: Phones, part: number) => string): string {
  const [prefix, stem, suffix] = input.map(spell);
  return [prefix, prefix ? `√${stem}` : stem, suffix].filter(Boolean).join('-');
}

export const wordsOf = (
  cells: readonly (Cell | Form)[],
  lexicon: Lexicon,
  { paradigms }: ProblemSet,
): Listing['words'] =>
  cells.map((cell) => ({
    cell,
    input: inputOf(cell, lexicon, paradigms),
    form: 'phones' in cell ? cell : undefined,
  }));

export function writeList(
  { settings, words }: Listing,
  { file, spell }: ProblemSet,
  move: (path: string) => string = (path) => path,
): string[] {
  const own = movedLines(segmentLines(file.settings), move);
  const top = [
    ...(file.settings.segments || file.settings.use ? [] : [{ key: 'segments', value: 'ipa' }]),
    ...own,
    ...settings,
  ];
  const lines = words.map(({ cell: { row, column }, input, form }) => {
    const gloss = [file.rows[row].gloss, file.columns[column].name]
      .filter(Boolean)
      .join(', ')
      .replace(/(?<!\p{L})['’]|['’](?!\p{L})|[‘"“”„]/gu, ' ')
      .replace(/\s+/g, ' ')
      .trim()
      .slice(0, 100);
    return [`/${writeInput(input, spell)}/`, form && `-> [${spell(form.phones)}]`, gloss && `‘${gloss}’`]
      .filter(Boolean)
      .join(' ');
  });
  return [...top.map(({ key, value }) => `${key}: ${value}`), '', ...lines];
}

/** A listing at work. */
export class CheckedList {
  readonly list: SegmentList;
  readonly phonology: SegmentalPhonology;
  private readonly firstLine: number;

  constructor(
    readonly listing: Listing,
    private readonly set: ProblemSet,
    sources: Sources,
  ) {
    const lines = writeList(listing, set);
    this.list = segmentList(readWords(lines), { ...sources });
    this.phonology = this.list.phonology;
    this.firstLine = lines.length - listing.words.length;
  }

  formAt(line: number | undefined): Form | undefined {
    return this.listing.words[(line ?? -1) - this.firstLine]?.form;
  }

  /** The forms that Gen cannot make, each with the reason. */
  get unreadable(): Map<Form, string> {
    return new Map(
      this.list.study.findings.flatMap((finding) => {
        const form = isError(finding) && this.formAt(finding.span.line);
        return form ? [[form, finding.message] as const] : [];
      }),
    );
  }

  textOf(input: Parts): string {
    return writeInput(input, this.set.spell);
  }

  /** Nothing for an input with a segment that Gen does not know. */
  winners(input: Parts, ranking: Hierarchy): readonly Lattice[] {
    return unlessRefused(
      () => this.phonology.optima(this.textOf(input), ranking),
      () => [],
    );
  }

  /** The forms that are not the only winners, each with a rival if Gen has one. */
  failures(ranking: Hierarchy): Map<Form, PathCandidate | undefined> {
    const { unreadable } = this;
    return new Map(
      this.listing.words.flatMap(({ input, form }): [Form, PathCandidate | undefined][] => {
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

  phonesIn(candidate: PathCandidate): Phones {
    const { inventory } = this.set.paradigms;
    const segments = this.phonology.linksOf(candidate).flatMap(({ output }) => output?.segment ?? []);
    return phonesOf(segments.map(({ name }) => inventory.findIndex((each) => each.name === name)));
  }
}
