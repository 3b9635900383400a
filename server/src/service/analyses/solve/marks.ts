/** Stress, tone, feet and dots, which are compared once the sounds are explained. */
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import { CheckedGuess, type GuessedWord } from '../../../engine/paradigms/checked';
import type { Metric } from '../../../engine/paradigms/metric';
import { morphemesOf, type ParadigmCell, type Lexicon, type WordForm } from '../../../engine/paradigms/model';
import { type Phones, type Starts } from '../../../engine/induction/space/phones';
import { isDividedAt } from '../../../engine/paradigms/model';
import { hasFeet, MarkedLexicon } from '../../../engine/paradigms/prosody';
import { marked, written, type MarkedSegment } from '../../../formats/transcription/accents';
import type { ProblemSet } from '../../study/paradigms/problem-set';
import { listed } from '../../../formats/text';
import { some } from '../../wording';

const MOST_DIVISIONS = 4;
const MOST_REASONS = 3;

/** A few of the ways to choose where each syllable begins. */
const divisionsOf = (starts: Starts): number[][] =>
  starts.reduce<number[][]>(
    (all, places) => all.flatMap((some) => places.map((at) => [...some, at])).slice(0, MOST_DIVISIONS),
    [[]],
  );

export class FormMarks {
  /** The checked guess, in which a form keeps its dots only if they are explained. */
  readonly checked: CheckedGuess;
  /** Each morpheme as it is shown. */
  readonly morphemes: readonly string[];
  private readonly lexicon: MarkedLexicon;
  private readonly misaccented: readonly WordForm[];
  /** Each with the divisions that win. */
  private readonly misdivided = new Map<WordForm, Starts>();

  constructor(
    checked: CheckedGuess,
    private readonly ranking: Hierarchy,
    lexicon: Lexicon,
    private readonly set: ProblemSet,
    metric: Metric,
  ) {
    this.lexicon = new MarkedLexicon(lexicon, set.paradigms, metric);
    this.morphemes = lexicon.map((phones, m) =>
      written(
        marked(set.namesOf(phones), {
          prosody: this.lexicon.marks[m],
          starts: divisionsOf(checked.onsets.startsIn(phones))[0],
        }),
      ),
    );
    this.checked = this.withoutWrongDots(checked);
    this.misaccented = this.checked.forms.filter((form) => !this.lexicon.givesMarksOf(form));
  }

  /** Whether its sounds are explained, and its marks are not. */
  failOn(form: WordForm): boolean {
    return this.misdivided.has(form) || this.misaccented.includes(form);
  }

  /** Whether they fail on some form with the stem or the affixes of a cell. */
  areUnsureIn({ row, column }: ParadigmCell): boolean {
    return [...this.misaccented, ...this.misdivided.keys()].some(
      (form) => form.row === row || form.column === column,
    );
  }

  /** What the analysis makes of some winning sounds. In a table with dots, several divisions may tie. */
  formsFor({ cell, input }: GuessedWord, phones: Phones): string[] {
    const hasDots = this.set.paradigms.forms.some(({ dots }) => dots);
    const prosody = this.lexicon.marksOn(cell, phones);
    if (!hasDots && !prosody.some(Boolean)) return [this.set.spell(phones)];
    return divisionsOf(this.checked.startsIn(input, phones, this.ranking))
      .slice(0, hasDots ? undefined : 1)
      .map((starts) => written(marked(this.set.namesOf(phones), { prosody, starts, hasDots })));
  }

  /** A listed form with its own marks. */
  lettersOf({ input }: GuessedWord, { phones, prosody, dots }: WordForm): MarkedSegment[] {
    const starts =
      dots ?? (prosody ? divisionsOf(this.checked.startsIn(input, phones, this.ranking))[0] : []);
    return marked(this.set.namesOf(phones), { prosody, starts, hasDots: dots !== undefined });
  }

  morphemesIn(cell: ParadigmCell): string[] {
    return morphemesOf(cell, this.set.paradigms).map((morpheme) => this.morphemes[morpheme]);
  }

  get reasons(): string[] {
    const { typed, namesOf } = this.set;
    const names = (forms: readonly WordForm[]): string => some(forms.map((form) => typed.get(form)!.text));
    const footed = this.misaccented.filter(hasFeet);
    const accented = this.misaccented.filter((form) => !hasFeet(form));
    const misdivided = [...this.misdivided.keys()];
    const divisions = [...this.misdivided].slice(0, MOST_REASONS).map(([{ phones }, starts]) => {
      const all = divisionsOf(starts).map((each) =>
        written(marked(namesOf(phones), { starts: each, hasDots: true })),
      );
      return all.length > 1 ? `No constraint chooses between ${listed(all)}.` : `The winner is ${all[0]}.`;
    });
    return [
      footed.length > 0 &&
        `The sounds of ${names(footed)} are explained, but not the feet. No constraint here builds feet, and a morpheme has none of its own.`,
      accented.length > 0 &&
        `The sounds of ${names(accented)} are explained, but not the stress or tone. No constraint sees those, so a morpheme has the same marks in every form.`,
      misdivided.length > 0 &&
        `The sounds of ${names(misdivided)} are explained, but not the dots. ${[...new Set(divisions)].join(' ')}`,
    ].filter((reason) => reason !== false);
  }

  /** Dots show Gen which clusters are onsets, so the guess is checked again without those that are dropped. */
  private withoutWrongDots(checked: CheckedGuess): CheckedGuess {
    const { words } = checked;
    const wrong = words.filter(({ input, form, isUndotted }) => {
      if (!form?.dots || isUndotted) return false;
      const starts = checked.startsIn(input, form.phones, this.ranking);
      return !isDividedAt(form, () => starts) && this.misdivided.set(form, starts);
    });
    if (wrong.length === 0) return checked;
    let rest = checked.with(
      words.map((word) => (wrong.includes(word) ? { ...word, isUndotted: true } : word)),
    );
    rest = rest.withoutFailures(this.ranking);
    for (const form of this.misdivided.keys()) if (!rest.forms.includes(form)) this.misdivided.delete(form);
    return this.withoutWrongDots(rest);
  }
}
