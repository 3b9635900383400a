/** Stress and tone. No constraint sees them, so a morpheme has its marks in the lexicon and keeps them in every form. */
import { minBy, range } from '../lists';
import type { Metric } from './metric';
import {
  inputOf,
  morphemesOf,
  placed,
  type ParadigmCell,
  type WordForm,
  type Lexicon,
  type Paradigms,
  type Prosody,
} from './model';
import { NO_SEGMENT, type Phones } from '../induction/space/phones';

/** The marks that one form gives a morpheme. A segment that it lacks has none. */
type Heard = readonly (string | undefined)[];

const agree = (one: Heard, other: Heard): boolean =>
  one.every((mark, at) => mark === undefined || (other[at] ?? mark) === mark);

/** A foot belongs to a word, and may span its morphemes, so none of them keeps its brackets. */
const withoutFeet = (mark = ''): string => mark.replace(/[()]/g, '');

export const hasFeet = ({ prosody = [] }: WordForm): boolean =>
  prosody.some((mark) => mark !== withoutFeet(mark));

/** A lexicon with the marks of its morphemes. */
export class MarkedLexicon {
  /** By morpheme. */
  readonly marks: readonly Prosody[];

  constructor(
    private readonly lexicon: Lexicon,
    private readonly paradigms: Paradigms,
    private readonly metric: Metric,
  ) {
    const { forms, rows, fixedProsody } = paradigms;
    const heard = lexicon.map((): Heard[] => []);
    for (const form of forms.some(({ prosody }) => prosody) ? forms : []) {
      const marks = this.sourcesOf(form, form.phones).reduce<(string | undefined)[]>(
        (all, source, at) =>
          source === NO_SEGMENT ? all : all.with(source, withoutFeet(form.prosody?.[at])),
        Array.from(inputOf(form, lexicon, paradigms).join(''), () => undefined),
      );
      for (const morpheme of morphemesOf(form, paradigms))
        heard[morpheme].push(marks.splice(0, lexicon[morpheme].length));
    }
    this.marks = lexicon.map(
      ({ length }, morpheme) =>
        fixedProsody.get(morpheme)?.map((mark) => withoutFeet(mark)) ??
        commonest(heard[morpheme], length, morpheme < rows),
    );
  }

  /** The marks that a cell's morphemes give to its sounds. */
  marksOn(cell: ParadigmCell, phones: Phones): Prosody {
    const underlying = morphemesOf(cell, this.paradigms).flatMap((morpheme) => this.marks[morpheme]);
    return underlying.some(Boolean)
      ? this.sourcesOf(cell, phones).map((source) => underlying[source] ?? '')
      : Array.from(phones, () => '');
  }

  givesMarksOf(form: WordForm): boolean {
    return this.marksOn(form, form.phones).every((mark, at) => mark === (form.prosody?.[at] ?? ''));
  }

  /** For each sound, its place in the input. */
  private sourcesOf(cell: ParadigmCell, phones: Phones): number[] {
    const input = inputOf(cell, this.lexicon, this.paradigms).join('');
    return placed(this.metric.links(input, phones)).flatMap(({ from, to, read }) =>
      to === NO_SEGMENT ? [] : from === NO_SEGMENT ? NO_SEGMENT : read,
    );
  }
}

/** A morpheme's commonest marks. A stem always gets them, since they may be all that tells it from another; an affix only if most forms agree. */
function commonest(heard: readonly Heard[], length: number, isStem: boolean): Prosody {
  const agreeing = (one: Heard): Heard[] => heard.filter((other) => agree(one, other));
  const best = minBy(heard, (each) => -agreeing(each).length);
  const most = best && agreeing(best);
  const chosen = most && (isStem || 2 * most.length > heard.length) ? most : [];
  return range(length).map((at) => chosen.find((each) => each[at] !== undefined)?.[at] ?? '');
}
