/** From inputs and outputs to constraints and a ranking: demotion, and a new constraint wherever that is stuck. */
import { isSpent, spend } from '../effort';
import { cached, groupBy, minBy, sum, uniqueBy, minimalSubset } from '../lists';
import { Evaluator, WindowMarks } from './evaluator';
import { codedGen } from './gens';
import { invented, surplusOf } from '../induction/space/invention';
import { UNEXPLAINED, type WordForm, type LearntGrammar, type AlignedForm } from './model';
import { isUnfaithful, NO_SEGMENT, phonesOf, type CodedLink } from '../induction/space/phones';
import type { Onsets } from '../induction/space/onsets';
import type { Proposal } from '../induction/space/proposals';
import { Rivalries, type Rows, type Tiers } from './rivalries';
import { USUAL } from '../induction/space/templates';
import { focusOf, windowsOf, windowsOfInput, type Window } from '../induction/space/windows';
import type { ConstraintSpace } from '../induction/space/space';

interface Word extends AlignedForm {
  readonly slots: readonly Window[];
  readonly windows: readonly Window[];
}

/** A ranking that gives all the words but those that it gives up on. */
interface Draft {
  readonly strata: Tiers;
  readonly lost: ReadonlySet<Word>;
}

export interface Induced extends LearntGrammar {
  readonly strata: Tiers;
  readonly inserts: readonly number[];
  /** Whether it needs one more constraint, above all others, against complex onsets inside a word. */
  readonly keepsOnsetsSimple: boolean;
  /** This grammar, as short as the remaining effort can make it. */
  shortened(): Induced;
  /** This grammar, repaired to beat rivals from the whole of Gen, and if asked, under every order of its strata. */
  secured(
    rivals: readonly { form: WordForm; links: readonly CodedLink[] }[],
    inAnyOrder: boolean,
  ): Induced | undefined;
}

/** The remedies that are allowed where demotion is stuck. */
interface Means {
  /** Constraints may be added up to this cost. */
  readonly most: number;
  /** If true, new constraints are invented. If false, earlier inventions may be reused. If left out, only usual constraints are added. */
  readonly invents?: boolean;
  /** Whether words may be left unexplained. Once the effort is spent, that is the only remedy. */
  readonly concedes?: boolean;
  /** Whether the order inside a stratum must not matter. */
  readonly inAnyOrder?: boolean;
}

/** So many new rivals are enough to rank again. */
const BATCH = 40;
const MOST_EXCEPTIONS = 3;
/** The extra cost of a constraint that just one row needs. */
const OWN = { invented: 8, usual: 4 };
/** In a table with fewer rows than this, what one row needs may well be general. */
const MANY_ROWS = 8;
/** Up to this many usual constraints are not worth replacing by an invented one. */
const FEW = 4;
/** A longer grammar would be a list of cases. */
const MOST_CONSTRAINTS = 60;

const lengthOf = (constraints: readonly Proposal[]): number => sum(constraints.map(({ cost }) => cost));
const inventedIn = ({ strata }: Draft): Proposal[] => strata.flat().filter(({ isUsual }) => !isUsual);
const rowsIn = (words: readonly Word[]): number => new Set(words.map(({ form }) => form.row)).size;

export class Induction {
  private readonly words: readonly Word[];
  private readonly rivalries = new Rivalries<Word>();
  private readonly attested: readonly Window[];
  /** Likely exceptions: small sets of words that violate a usual constraint which many others need. */
  private readonly suspects = new Map<string, Word[]>();
  private readonly alone = new Map<Proposal, boolean>();
  private readonly marks = new WindowMarks();
  /** The words that need faithfulness which is forbidden. */
  private readonly barred: ReadonlySet<Word>;
  private next = 0;

  constructor(
    readings: readonly AlignedForm[],
    private readonly space: ConstraintSpace,
    private readonly onsets: Onsets,
  ) {
    this.words = readings.map((reading) => {
      const slots = windowsOfInput(reading.input);
      return { ...reading, slots, windows: windowsOf(slots, reading.links, this.onsets) };
    });
    this.attested = [...new Set(this.words.flatMap(({ windows }) => windows))];
    this.barred = new Set(
      this.words.filter(({ links }) =>
        links.some((link) => isUnfaithful(link) && !space.stock.isAllowed(space.licenceFor(link))),
      ),
    );
  }

  /** A grammar of the usual constraints alone, if they are enough. */
  plainGrammar(bound: number): Induced | undefined {
    const plain = this.plainDraft(bound);
    return plain && this.induced(plain);
  }

  /**
   * The shortest grammar of a few attempts, each of which knows the rivals that the last one met.
   * @param bound the cost beyond which no grammar is of use.
   */
  grammar(bound: number): Induced | undefined {
    const { barred } = this;
    const attempt = (lost: ReadonlySet<Word>, most: number): Draft | undefined => {
      const draft = this.converged(this.licences(lost), lost, { most, invents: true, concedes: true });
      return draft && this.pruned(draft);
    };
    if (lengthOf(this.licences(barred)) >= bound) return undefined;
    const plain = this.plainDraft(bound);
    if (plain && this.spare(plain).length <= FEW) return this.induced(plain);
    let best = minBy(
      [plain, attempt(barred, 1.3 * Math.min(bound, plain ? this.costOf(plain) : Infinity) + 12)].filter(
        (each) => each !== undefined,
      ),
      (draft) => this.costOf(draft),
    );
    if (!best || this.costOf(best) > 1.5 * bound + 4) return best && this.induced(best);
    const tryWithout = (lost: Iterable<Word>): void => {
      const draft = isSpent()
        ? undefined
        : attempt(new Set([...barred, ...lost]), 1.2 * this.costOf(best!) + 4);
      // One exception under usual constraints is better than an invention that serves just that form.
      const isRegular =
        draft?.lost.size === 1 && inventedIn(draft).length === 0 && this.spare(draft).length <= FEW;
      if (draft && (isRegular || this.costOf(draft) < this.costOf(best!))) best = draft;
    };
    if (inventedIn(best).length + best.lost.size > 0) tryWithout([]);
    best = this.exchanged(best, false);
    for (const lost of inventedIn(best).length > 0 ? [...this.suspects.values()].slice(0, 2) : [])
      tryWithout(lost);
    for (const own of inventedIn(best)) {
      if (this.isOwn(own, best)) {
        const lost = new Set([...best.lost, ...this.needing(own, best)]);
        const draft = this.converged(
          best.strata.flat().filter((each) => each !== own),
          lost,
          { most: 0 },
        );
        const pruned = draft && this.pruned(draft);
        if (pruned && this.costOf(pruned) < this.costOf(best)) best = pruned;
      }
    }
    return this.induced(best);
  }

  private plainDraft(bound: number): Draft | undefined {
    const { barred } = this;
    const usual = this.converged(this.licences(barred), barred, { most: Math.min(40, 1.6 * bound + 12) });
    return usual && this.exchanged(this.pruned(usual), false);
  }

  /**
   * The cost of a grammar: its length, plus penalties for invented constraints and for those that serve only one row.
   * The second penalty fades where much was invented for many rows, since there is then no regular pattern to be an exception to.
   */
  private sizeOf(draft: Draft): number {
    const made = inventedIn(draft);
    const shared = made.filter((each) => !this.isOwn(each, draft));
    const regularity = Math.min(1, Math.max(0, 2 - lengthOf(shared) / 8));
    const usual = draft.strata
      .flat()
      .filter((each) => regularity > 0 && each.isUsual && this.isOwn(each, draft));
    const perRow =
      OWN.invented * (made.length - shared.length) +
      OWN.usual * usual.length * Math.min(1, rowsIn(this.words) / MANY_ROWS);
    return lengthOf(draft.strata.flat()) + Math.min(6, 0.4 * lengthOf(made)) + regularity * perRow;
  }

  private costOf(draft: Draft): number {
    return this.sizeOf(draft) + UNEXPLAINED * draft.lost.size;
  }

  private isOwn(constraint: Proposal, draft: Draft): boolean {
    const licensed = this.words.filter(
      (word) =>
        constraint.licence &&
        !draft.lost.has(word) &&
        word.links.some((link) => isUnfaithful(link) && this.space.licenceFor(link) === constraint),
    );
    if (licensed.length > 0) return rowsIn(licensed) === 1;
    const needing = this.needing(constraint, draft);
    if (rowsIn(needing) !== 1) return false;
    // Rivals are met only until one constraint rules them out, so other rows may need it unseen.
    return cached(this.alone, constraint, () => {
      const others = draft.strata.flat().filter((each) => each !== constraint);
      const evaluator = this.evaluatorOf(others, draft.lost);
      return this.words.every(
        (word) =>
          word.form.row === needing[0].form.row ||
          draft.lost.has(word) ||
          evaluator.better(word.slots, evaluator.priceOf(word.windows), word.form.phones).length === 0,
      );
    });
  }

  private induced(draft: Draft): Induced {
    const { strata, lost } = draft;
    const evaluator = this.evaluatorOf(strata.flat(), lost);
    const inserts = this.shown(lost).flatMap(([from, to]) => (from === NO_SEGMENT ? [to] : []));
    const keepsOnsetsSimple = !this.onsets.clusters && strata.flat().some(({ isOnCodas }) => isOnCodas);
    return {
      strata,
      inserts,
      keepsOnsetsSimple,
      cost:
        this.sizeOf(draft) +
        USUAL * Number(keepsOnsetsSimple) +
        sum(inserts.map((code) => this.space.insertionCost(code))),
      isPlain: strata.flat().every((each) => each.isUsual && !this.isOwn(each, draft)),
      unexplained: new Set([...lost].map(({ form }) => form)),
      outputOf: (input) => {
        const slots = windowsOfInput(input);
        const faithful = slots.map((slot): CodedLink => [focusOf(slot), focusOf(slot)]);
        const bound = evaluator.priceOf(windowsOf(slots, faithful, this.onsets));
        return phonesOf((evaluator.better(slots, bound).at(-1) ?? faithful).map(([, to]) => to));
      },
      shortened: () => this.induced(this.exchanged(draft, true)),
      secured: (rivals, inAnyOrder) => {
        for (const { form, links } of rivals)
          this.meet(
            this.words.find((word) => word.form === form)!,
            links,
          );
        const again = this.converged(strata.flat(), lost, {
          most: this.sizeOf(draft) + 40,
          invents: true,
          concedes: true,
          inAnyOrder,
        });
        return again && this.induced(again);
      },
    };
  }

  private shown(lost: ReadonlySet<Word>): CodedLink[] {
    return uniqueBy(
      this.words.flatMap((word) => (lost.has(word) ? [] : word.links.filter(isUnfaithful))),
      ([from, to]) => 256 * from + to,
    );
  }

  private licences(lost: ReadonlySet<Word>): Proposal[] {
    return [...new Set(this.shown(lost).map((link) => this.space.licenceFor(link)))];
  }

  private evaluatorOf(order: readonly Proposal[], lost: ReadonlySet<Word>): Evaluator {
    return new Evaluator(order, codedGen(this.space.stock, order, this.shown(lost)), this.onsets, this.marks);
  }

  private wordsIn(rows: Rows, lost: ReadonlySet<Word>): Word[] {
    return [...new Set(this.rivalries.listed(rows).flatMap(({ words }) => words))].filter(
      (word) => !lost.has(word),
    );
  }

  /** Records a word's rival, and says whether it is new. */
  private meet(word: Word, links: readonly CodedLink[]): boolean {
    spend(80);
    return this.rivalries.add(word, surplusOf(word.windows, windowsOf(word.slots, links, this.onsets)));
  }

  /** Says whether some words have new rivals under an order. It goes on from the word where it last stopped. */
  private isChallenged(
    order: readonly Proposal[],
    lost: ReadonlySet<Word>,
    isAtRisk?: (word: Word) => boolean,
  ): boolean {
    const evaluator = this.evaluatorOf(order, lost);
    let news = 0;
    for (let left = this.words.length; left > 0 && news < BATCH; left--) {
      const word = this.words[(this.next = (this.next + 1) % this.words.length)];
      if (lost.has(word) || isAtRisk?.(word) === false) continue;
      const rivals = evaluator.better(word.slots, evaluator.priceOf(word.windows), word.form.phones);
      for (const links of new Set([...rivals.slice(0, 1), ...rivals.slice(-2)]))
        news += Number(this.meet(word, links));
    }
    return news > 0;
  }

  /** Ranks, looks for rivals, and ranks again, until there are none. */
  private converged(start: readonly Proposal[], given: ReadonlySet<Word>, means: Means): Draft | undefined {
    const [all, lost] = [[...start], new Set(given)];
    for (;;) {
      const { strata, stuck, open } = this.rivalries.ranked(all, this.rivalries.without(lost));
      // An order of a stratum can fail only by putting first a constraint that the winner violates.
      const failsWith = (first: Proposal): boolean =>
        this.isChallenged(
          strata.flatMap((stratum) => stratum.toSorted((a, b) => Number(b === first) - Number(a === first))),
          lost,
          ({ windows }) => windows.some(first.isViolated),
        );
      if (isSpent() && means.most < Infinity) return undefined;
      if (open === 0n) {
        if (!this.isChallenged(strata.flat(), lost) && !(means.inAnyOrder && all.some(failsWith)))
          return { strata, lost };
        continue;
      }
      const { proposal, exceptions = [] } = means.most > 0 ? this.remedy(open, stuck, all, lost, means) : {};
      if (proposal) all.push(proposal);
      for (const word of exceptions) lost.add(word);
      if (
        (!proposal && exceptions.length === 0) ||
        lengthOf(all) + UNEXPLAINED * (lost.size - given.size) > means.most
      )
        return undefined;
    }
  }

  /** The constraint that does most for its cost, or else the word to give up on. */
  private remedy(
    open: Rows,
    stuck: readonly Proposal[],
    all: readonly Proposal[],
    lost: ReadonlySet<Word>,
    means: Means,
  ): { proposal?: Proposal; exceptions?: Word[] } {
    const { invents, concedes } = means;
    const { space, rivalries } = this;
    const union = (side: 'w' | 'l'): Rows =>
      stuck.reduce((rows, each) => rows | rivalries.columnOf(each)[side], 0n);
    const wanting = open & (union('l') | ~union('w'));
    const worthOf = (rows: Rows): number =>
      sum(rivalries.listed(rows).map(({ words }) => 1 + Math.log2(words.length)));
    const mayNotAdd = isSpent() || all.length >= MOST_CONSTRAINTS;
    const known = mayNotAdd
      ? []
      : space.known.filter(
          (each) =>
            !all.includes(each) &&
            (each.isUsual || means.invents !== undefined) &&
            (!each.base || all.includes(each.base)),
        );
    spend(10 * known.length);
    const offers = [...stuck, ...known].flatMap((proposal) => {
      const { w, l } = rivalries.columnOf(proposal);
      if ((w & wanting) === 0n) return [];
      if ((l & open) === 0n)
        return [{ proposal, helped: w & wanting, score: worthOf(w & wanting) / proposal.cost }];
      if (invents && proposal.isUsual && !proposal.isFaithfulness)
        this.suspect(this.wordsIn(l & open, lost), this.wordsIn(w & wanting, lost));
      return [];
    });
    const best = minBy(offers, ({ score }) => -score);
    if (invents && !mayNotAdd && !(best?.proposal.isUsual && 2 * worthOf(best.helped) >= worthOf(wanting))) {
      const contrasts = rivalries.listed(open).map(({ surplus, bit, words }) => ({
        surplus,
        worth: (bit & wanting) === 0n ? 0 : 1 + Math.log2(words.length),
      }));
      const brief = {
        contrasts,
        attested: this.attested,
        least: 1.05 * (best?.score ?? 0),
        isAllowed: space.stock.isAllowed,
        count: 1,
      };
      const [own] = invented(space.framesFor(all), brief);
      if (own) return { proposal: space.keep(own.proposal) };
    }
    if (best || !concedes) return { proposal: best?.proposal ?? this.blocker(open, stuck, known) };
    const troubles = groupBy(
      rivalries.listed(wanting).flatMap(({ words }) => words.filter((word) => !lost.has(word))),
      (word) => word,
    );
    const weight = ([word, { length }]: [Word, Word[]]): number =>
      length * (word.links.some(isUnfaithful) ? 2 : 1);
    return { exceptions: [minBy(troubles, (each) => -weight(each))![0]] };
  }

  /** A constraint that helps no winner by itself, but lets another be ranked that does. */
  private blocker(open: Rows, stuck: readonly Proposal[], known: readonly Proposal[]): Proposal | undefined {
    const isEnough = (more: readonly Proposal[]): boolean =>
      this.rivalries.ranked([...stuck, ...more], open).open === 0n;
    const useful = known
      .filter((each) => (this.rivalries.columnOf(each).w & open) !== 0n)
      .sort((a, b) => b.cost - a.cost);
    return isEnough(useful) ? minimalSubset(useful, isEnough)[0] : undefined;
  }

  private suspect(breaking: Word[], needing: readonly Word[]): void {
    if (breaking.length <= MOST_EXCEPTIONS && 2 * breaking.length <= needing.length)
      this.suspects.set(
        breaking
          .map(({ form }) => `${form.row} ${form.column}`)
          .sort()
          .join(),
        breaking,
      );
  }

  /** The words that would lose without a constraint. */
  private needing(own: Proposal, { strata, lost }: Draft): Word[] {
    let [open, failing] = [this.rivalries.without(lost), 0n];
    for (const each of strata.flat().filter((other) => other !== own)) {
      const { w, l } = this.rivalries.columnOf(each);
      failing |= open & l;
      open &= ~(w | l);
    }
    return this.wordsIn(failing | open, lost);
  }

  /** The constraints of a draft that no attested change needs as its licence, the longest first. */
  private spare({ strata, lost }: Draft): Proposal[] {
    const needed = this.licences(lost);
    return strata
      .flat()
      .filter((each) => !needed.includes(each))
      .sort((a, b) => b.cost - a.cost);
  }

  private replacing(gone: readonly Proposal[], { strata, lost }: Draft, means: Means): Draft | undefined {
    return this.converged(
      strata.flat().filter((each) => !gone.includes(each) && !gone.includes(each.base!)),
      lost,
      means,
    );
  }

  private pruned(draft: Draft): Draft {
    return this.spare(draft).reduce((best, each) => this.replacing([each], best, { most: 0 }) ?? best, draft);
  }

  /** Takes out one constraint or two, for as long as something shorter can take their place. */
  private exchanged(draft: Draft, invents: boolean): Draft {
    let best = draft;
    for (let before: Draft | undefined; before !== best;) {
      before = best;
      const spare = this.spare(best);
      const options = [
        ...spare.map((each) => [each]),
        ...spare.flatMap((each, i) => spare.slice(i + 1).map((other) => [each, other])),
      ];
      for (const gone of options) {
        if (isSpent() || !gone.every((each) => best.strata.flat().includes(each))) continue;
        const isWorthIt = invents && !gone.every(({ isUsual }) => isUsual);
        const most = lengthOf(best.strata.flat()) - 1e-6;
        const other = this.replacing(gone, best, { most, invents: isWorthIt });
        if (other && this.costOf(other) < this.costOf(best)) best = this.pruned(other);
      }
    }
    return best;
  }
}
