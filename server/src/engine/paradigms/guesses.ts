/** Guesses at the lexicon, and the changes to one that are worth a try. */
import { share, spend } from '../effort';
import { groupBy, sum } from '../lists';
import { differences } from '../phonology/features/segment';
import {
  familiesOf,
  lexiconOf,
  slotsOf,
  type AlternationChoice,
  type AlternationFamily,
  type Slots,
} from './alternations';
import type { Metric } from './metric';
import {
  costOfLexicon,
  inputOf,
  lengthOf,
  type WordForm,
  type Lexicon,
  type Paradigms,
  type AlignedForm,
} from './model';
import { isUnfaithful, NO_SEGMENT, type CodedLink } from '../induction/space/phones';
import { segmentations, type Segmentation } from './segmentation';

export interface Guess {
  readonly segmentation: Segmentation;
  /** The forms that are taken for irregular, and so say nothing of their morphemes. */
  readonly omitted: ReadonlySet<WordForm>;
  readonly slots: Slots;
  readonly families: readonly AlternationFamily[];
  readonly choice: AlternationChoice;
  readonly lexicon: Lexicon;
}

const MOST_STARTS = 4;
const MOST_OMITTED = 4;
/** Once the usual constraints explain everything, another underlying form is tried only if it is this nearly as likely, or shorter. */
const NEARLY = 1.5;

export class Guesser {
  constructor(
    private readonly paradigms: Paradigms,
    private readonly metric: Metric,
  ) {}

  readings({ lexicon, omitted }: Pick<Guess, 'lexicon' | 'omitted'>): AlignedForm[] {
    const { paradigms, metric } = this;
    spend(150 * paradigms.forms.length);
    return paradigms.forms
      .filter((form) => !omitted.has(form))
      .map((form) => {
        const input = inputOf(form, lexicon, paradigms);
        return { form, input, links: metric.links(input.join(''), form.phones) };
      });
  }

  /** The guesses to start from: the likeliest few, and the best one again without its irregular forms. */
  starts(): Guess[] {
    const [first, ...others] = share(0.25, () =>
      segmentations(this.paradigms, this.metric, (each) => this.roughly(this.guess(each))),
    )
      .slice(0, MOST_STARTS)
      .map((each) => this.guess(each));
    const wild = this.oddities(first).flatMap(([form, count]) => (count > 2 ? [form] : []));
    return [first, ...(wild.length > 0 ? [this.guess(first.segmentation, new Set(wild))] : []), ...others];
  }

  /** The neighbours of a guess that are worth trying. @param outcome how the guess has fared. */
  *changesTo(
    guess: Guess,
    { isPlain, unexplained }: { isPlain: boolean; unexplained: ReadonlySet<WordForm> },
  ): Generator<Guess> {
    const { families, choice, segmentation, omitted, slots } = guess;
    const isSettled = isPlain && unexplained.size === 0;
    const choosing = (other: AlternationChoice): Guess => {
      const own = new Map([...choice, ...other]);
      return { ...guess, choice: own, lexicon: lexiconOf(slots, own, this.paradigms) };
    };
    const options = families
      .flatMap(({ options: own }) => own.map((option) => ({ ...option, more: option.doubt - own[0].doubt })))
      .sort((a, b) => a.more - b.more);
    for (const option of options) {
      const other = choosing(option.choice);
      if (!isSettled || option.more < NEARLY || lengthOf(other.lexicon) < lengthOf(guess.lexicon))
        yield other;
    }
    if (isSettled) return;
    // Of two forms that disagree, either may be the irregular one.
    for (const [form] of this.oddities(guess).slice(0, isPlain ? 0 : MOST_OMITTED)) {
      const own = this.paradigms.forms.filter(
        (each) => each.row === form.row && each !== form && !omitted.has(each),
      );
      for (const other of own.length > 0 ? [form, own[0]] : [])
        yield this.guess(segmentation, new Set([...omitted, other]), choice);
    }
    // A form that fails may be cut in the wrong place.
    for (const form of unexplained.size <= 2 ? unexplained : []) {
      const [start, end] = segmentation.get(form)!;
      const cuts = [
        [start, end + 1],
        [start - 1, end],
        [start, end - 1],
        [start + 1, end],
      ] as const;
      for (const cut of cuts.filter(
        ([from, to]) => from >= 0 && from < to && to <= form.phones.length && form.cuts.length === 0,
      ))
        yield this.guess(
          new Map([...segmentation, [form, cut]]),
          new Set([...omitted].filter((other) => other !== form)),
          choice,
        );
    }
    for (const { parts } of families) yield* parts.map(choosing);
  }

  private guess(
    segmentation: Segmentation,
    omitted: ReadonlySet<WordForm> = new Set(),
    earlier: AlternationChoice = new Map(),
  ): Guess {
    const { paradigms, metric } = this;
    // Omitted forms still count for a morpheme that has no others.
    const kept = [...segmentation].filter(
      ([form]) =>
        !omitted.has(form) || paradigms.forms.every((other) => other.row !== form.row || omitted.has(other)),
    );
    const slots = slotsOf(new Map(kept), paradigms, metric);
    const families = familiesOf(slots, paradigms);
    const choice = new Map([...families.flatMap(({ options }) => [...options[0].choice]), ...earlier]);
    spend(5 * lengthOf(paradigms.forms.map(({ phones }) => phones)) * families.length);
    return { segmentation, omitted, slots, families, choice, lexicon: lexiconOf(slots, choice, paradigms) };
  }

  /** A cost that needs no grammar: of the lexicon, of each kind of change, and of how hard the changes are to predict. */
  private roughly(guess: Guess): number {
    const links = this.readings(guess).flatMap((reading) => reading.links.filter(isUnfaithful));
    const [kinds, sources] = [new Set(links.map(String)).size, new Set(links.map(([from]) => from)).size];
    const doubts = sum(guess.families.map(({ options }) => 2 + options[0].doubt));
    return costOfLexicon(guess.lexicon) + 2 * kinds + 2 * (kinds - sources) + 0.1 * links.length + doubts;
  }

  /** The forms that do something that no other row does, each with how many such things, the most first. A new kind of change is odder than a new pair of segments. */
  private oddities(guess: Guess): [WordForm, number][] {
    const uses = this.readings(guess).flatMap(({ form, links }) =>
      links.filter(isUnfaithful).map((link) => ({ form, link })),
    );
    const { inventory } = this.paradigms;
    const oddBy = (key: (link: CodedLink) => string): Map<WordForm, unknown[]> =>
      groupBy(
        [...groupBy(uses, ({ link }) => key(link)).values()]
          .filter((own) => own.every(({ form }) => form.row === own[0].form.row))
          .flat(),
        ({ form }) => form,
      );
    const inKind = oddBy(([from, to]) =>
      String(
        from === NO_SEGMENT || to === NO_SEGMENT ? [from, to] : differences(inventory[from], inventory[to]),
      ),
    );
    return [...oddBy(String)]
      .map(([form, { length }]): [WordForm, number] => [form, length])
      .sort(([one, a], [other, b]) => b - a || Number(inKind.has(other)) - Number(inKind.has(one)));
  }
}
