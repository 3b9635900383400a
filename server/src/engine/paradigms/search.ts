/** The search for underlying forms: the lexicon that is shortest together with its grammar. */
import type { Effort } from '../effort';
import { cached, groupBy, minBy, sum } from '../lists';
import { familiesOf, lexiconOf, slotsOf, type Choice, type Family, type Slots } from './alternations';
import type { Reading } from './induction';
import type { Metric } from './metric';
import {
  inputOf,
  phonesOf,
  STORED,
  type Form,
  type Grammar,
  type Lexicon,
  type Paradigms,
  type Phones,
} from './model';
import { segmentations, type Segmentation } from './segmentation';

/** Finds a grammar for some readings, unless it would cost more than a bound. */
export type Grammarian<G extends Grammar> = (
  readings: readonly Reading[],
  bound: number,
  effort: Effort,
) => G | undefined;

export interface Analysis<G extends Grammar = Grammar> {
  readonly lexicon: Lexicon;
  readonly grammar: G;
  readonly unexplained: ReadonlySet<Form>;
  readonly cost: number;
}

interface Guess {
  readonly segmentation: Segmentation;
  /** The forms that are taken for irregular, and so say nothing of their morphemes. */
  readonly omitted: ReadonlySet<Form>;
  readonly slots: Slots;
  readonly families: readonly Family[];
  readonly choice: Choice;
}

const MOST_SEGMENTATIONS = 4;
const MOST_STEMS = 48;
const LEAST_PENALTY = 4;
/** Where the usual constraints explain everything, another underlying form is tried only if it is nearly as likely. */
const NEARLY = 1.5;
/** Of two analyses that are as short, the one that is truer to the surface is better. */
const UNFAITHFUL = 0.03;

/** Tries the likeliest guesses first, and keeps each change that shortens the whole. Nothing if the effort suffices for none. */
export function searched<G extends Grammar>(
  paradigms: Paradigms,
  metric: Metric,
  grammarian: Grammarian<G>,
  effort: Effort,
): Analysis<G> | undefined {
  const { forms } = paradigms;
  let best: (Analysis<G> & { guess: Guess }) | undefined;
  const tried = new Set<string>();
  const readingsOf = (lexicon: Lexicon, some: readonly Form[]): Reading[] =>
    some.map((form) => {
      const input = inputOf(form, lexicon, paradigms);
      return { form, input, links: metric.links(input.join(''), form.phones) };
    });

  /** Says whether it is the best so far. */
  const attempt = (
    guess: Guess,
    lexicon = lexiconOf(guess.slots, guess.choice, paradigms),
    omitted = guess.omitted,
  ): boolean => {
    const key = JSON.stringify([lexicon, forms.map((form) => Number(omitted.has(form))).join('')]);
    if (tried.has(key) || (best && effort.exhausted)) return false;
    tried.add(key);
    const readings = readingsOf(
      lexicon,
      forms.filter((form) => !omitted.has(form)),
    );
    const changes = sum(readings.map(({ links }) => links.filter(([from, to]) => from !== to).length));
    const stored = STORED * sum(lexicon.map(({ length }) => length)) + UNFAITHFUL * changes;
    const bound = (best?.cost ?? Infinity) - stored - LEAST_PENALTY * omitted.size;
    effort.spend(150 * forms.length);
    const grammar = bound > 0 ? grammarian(readings, bound, effort.share(best ? 0.3 : 0.5)) : undefined;
    if (!grammar) return false;
    const unexplained = new Set([...omitted, ...grammar.unexplained]);
    const analysis = {
      lexicon,
      grammar,
      guess,
      unexplained,
      cost: stored + grammar.cost + grammar.penalty * unexplained.size,
    };
    const isBest = analysis.cost < (best?.cost ?? Infinity) - 1e-9;
    if (isBest) best = analysis;
    const mended =
      analysis.cost < best!.cost + grammar.penalty * unexplained.size && refitted(analysis, guess, paradigms);
    return (mended && attempt(guess, mended.lexicon, mended.unexplained)) || isBest;
  };

  const guessOf = (segmentation: Segmentation, omitted: ReadonlySet<Form>, earlier?: Choice): Guess => {
    const slots = slotsOf(
      new Map([...segmentation].filter(([form]) => !omitted.has(form))),
      paradigms,
      metric,
    );
    const families = familiesOf(slots, paradigms);
    const choice = new Map([
      ...families.flatMap(({ options }) => [...options[0].choice]),
      ...(earlier ?? []),
    ]);
    effort.spend(30 * forms.length * families.length);
    return { segmentation, omitted, slots, families, choice };
  };

  /** The forms that do something that no other row does, with how many such things. One form of each row stays. */
  const oddities = ({ slots, choice, omitted }: Guess): Map<Form, number> => {
    const readings = readingsOf(
      lexiconOf(slots, choice, paradigms),
      forms.filter((form) => !omitted.has(form)),
    );
    const uses = readings.flatMap(({ form, links }) =>
      links.filter(([from, to]) => from !== to).map((link) => ({ form, link })),
    );
    const odd = [...groupBy(uses, ({ link }) => String(link)).values()].filter((own) =>
      own.every(({ form }) => form.row === own[0].form.row),
    );
    return new Map([...groupBy(odd.flat(), ({ form }) => form)].map(([form, { length }]) => [form, length]));
  };

  const isSettled = (): boolean => best !== undefined && best.grammar.isPlain && best.unexplained.size === 0;

  function* changesTo(guess: Guess): Generator<Guess> {
    const { families, choice, segmentation, omitted } = guess;
    const choosing = (other: Iterable<readonly [string, number]>): Guess => ({
      ...guess,
      choice: new Map([...choice, ...other]),
    });
    const options = families
      .flatMap(({ options: own }) => own.map((option) => ({ ...option, more: option.doubt - own[0].doubt })))
      .sort((a, b) => a.more - b.more);
    for (const option of options) if (!isSettled() || option.more < NEARLY) yield choosing(option.choice);
    if (isSettled()) return;
    const odd = [...oddities(guess)].sort(([, a], [, b]) => b - a);
    for (const [form] of best?.grammar.isPlain ? [] : odd.slice(0, 4))
      for (const other of [form, ...forms.filter((each) => each.row === form.row && each !== form)].slice(
        0,
        2,
      ))
        yield guessOf(segmentation, new Set([...omitted, other]), choice);
    for (const { parts } of families) for (const part of parts) yield choosing(part);
  }

  const starts = segmentations(paradigms, metric, effort.share(0.25), MOST_SEGMENTATIONS).map((each) =>
    guessOf(each, new Set()),
  );
  const wild = new Set([...oddities(starts[0])].flatMap(([form, count]) => (count > 2 ? [form] : [])));
  for (const guess of [
    starts[0],
    ...(wild.size > 0 ? [guessOf(starts[0].segmentation, wild)] : []),
    ...starts.slice(1),
  ])
    attempt(guess);
  for (let isBetter = true; isBetter && !effort.exhausted;) {
    isBetter = false;
    for (const guess of changesTo(best?.guess ?? starts[0]))
      if (effort.exhausted || (isBetter = attempt(guess))) break;
  }
  return best;
}

/** The same grammar with other stems for the rows that it fails on, if that explains more. */
function refitted(
  { lexicon, grammar, unexplained }: Analysis,
  { segmentation, slots }: Guess,
  paradigms: Paradigms,
): Pick<Analysis, 'lexicon' | 'unexplained'> | undefined {
  const stems = [...lexicon];
  const left = new Set(unexplained);
  for (const row of new Set([...unexplained].map((form) => form.row))) {
    const own = paradigms.forms.filter((form) => form.row === row);
    const known = new Map<Phones, Form[]>();
    const failing = (stem: Phones): Form[] =>
      cached(known, stem, () =>
        own.filter(
          (form) => grammar.outputOf(inputOf(form, lexicon.with(row, stem), paradigms)) !== form.phones,
        ),
      );
    const mixed = slots[row].reduce<number[][]>(
      (all, { values }) =>
        all.flatMap((start) => values.map((value) => [...start, value])).slice(0, MOST_STEMS),
      [[]],
    );
    const shapes = own.flatMap((form) => {
      const [start, end] = segmentation.get(form)!;
      return [
        [0, 0],
        [0, 1],
        [0, -1],
        [-1, 0],
        [1, 0],
      ].map(([a, b]) => form.phones.slice(Math.max(0, start + a), end + b));
    });
    const options = paradigms.fixed.has(row) ? [] : [...mixed.map(phonesOf), ...shapes].filter(Boolean);
    const stem = minBy([lexicon[row], ...options], (each) => failing(each).length)!;
    if (failing(stem).length >= own.filter((form) => left.has(form)).length) continue;
    stems[row] = stem;
    for (const form of own) left.delete(form);
    for (const form of failing(stem)) left.add(form);
  }
  return left.size < unexplained.size ? { lexicon: stems, unexplained: left } : undefined;
}
