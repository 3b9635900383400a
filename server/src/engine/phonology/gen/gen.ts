import { arc, EPSILON, MAX_STATES, TooLarge, type Arc } from '../../fst/machine';
import type { Generator } from '../../grammar/joint';
import { cached } from '../../lists';
import { isVowel, type Segment } from '../features/segment';
import { markOf } from '../forms/indices';
import { Alphabet, type Link, type MorphemeKind, type Site, type Slot, type Source } from './links';
import type { GenSpec } from './spec';
import { positionsAfter, UNDIVIDED, type Divisions, type Position, type Progress } from './syllables';
import { ConstraintAutomaton } from '../constraints/automaton';

/** Besides segments, an input has these: one between two morphemes, and one before the root. Then come the marks of indices. */
export const [BOUNDARY, ROOT] = ['+', '√'];

/** The stretch since the last surviving segment. Its deletions come before its insertions, so that no reading has two paths. */
interface Gap {
  readonly isFirst: boolean;
  readonly isCrossed?: boolean;
  readonly isInserting?: boolean;
  /** Guessed at the first operation that needs it, and checked when the stretch ends. */
  readonly site?: Site;
}

interface State {
  readonly morpheme: MorphemeKind;
  readonly indices?: readonly string[];
  readonly gap: Gap;
  readonly input?: Progress;
  readonly output?: Progress;
  /** A segment that waits to fuse or swap with the next. Once that is written, it is due. */
  readonly held?: Source & { readonly isAcross?: boolean; readonly isDue?: boolean };
  /** The states of the guards. */
  readonly guards: readonly number[];
}

type Step = readonly [Link | undefined, State];

const CLOSED: Gap = { isFirst: false };

/** The one division of an input: a consonant is an onset right before a vowel, or before the first. */
const IN_INPUT: Divisions = { strandsVowels: false, clusters: [], marksFirst: true };

/** Gen for segments. It writes each candidate as a string of links, along just one path. */
export class Gen implements Generator {
  readonly alphabet = new Alphabet();
  private readonly segments: ReadonlyMap<string, Segment>;
  private readonly guards: readonly ConstraintAutomaton[];
  private readonly states: State[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly arcs: Map<string, readonly Arc[]>[] = [];

  constructor(readonly plan: GenSpec) {
    this.segments = new Map(plan.inventory.map((segment) => [segment.name, segment]));
    this.guards = plan.limits.map(
      ({ fate, clauses }) =>
        new ConstraintAutomaton(clauses, this.alphabet.linkOf, (slot) => slot.fate === fate),
    );
    this.numberOf({
      morpheme: 'affix',
      gap: { isFirst: plan.sites !== 'none' },
      input: plan.dividesInput ? UNDIVIDED : undefined,
      output: plan.divisions && UNDIVIDED,
      guards: this.guards.map(() => 0),
    });
  }

  arcsOf(from: number, input: string): readonly Arc[] {
    return cached(this.arcs[from], input, () =>
      this.stepsOf(this.states[from], input).flatMap(([link, state]) => {
        const symbol = link ? this.alphabet.symbolOf(link) : EPSILON;
        const guards = state.guards.map((at, g) => (link ? this.guards[g].steps(at, symbol)[0]?.to : at));
        return guards.every((at) => at !== undefined)
          ? [arc(input, symbol, this.numberOf({ ...state, guards }))]
          : [];
      }),
    );
  }

  isFinal(number: number): boolean {
    const { held, gap, input, output, guards } = this.states[number];
    return (
      !held &&
      (gap.site?.isLast ?? true) &&
      output?.last !== 'onset' &&
      !input?.rests &&
      guards.every((at, g) => this.guards[g].ending(at) !== undefined)
    );
  }

  private stepsOf(state: State, input: string): Step[] {
    const { gap, held } = state;
    if (held?.isDue)
      return input === EPSILON
        ? this.writing({ ...state, held: undefined }, undefined, 'delayed', [held], held.isAcross)
        : [];
    if (input === EPSILON) return held ? [] : this.inserting(state);
    if (input === ROOT) return gap.isInserting ? [] : [[undefined, { ...state, morpheme: 'root' }]];
    const index = this.plan.indices.find((each) => markOf(each) === input);
    if (index) {
      const indices = [...new Set([...(state.indices ?? []), index.name])].sort();
      return gap.isInserting ? [] : [[undefined, { ...state, indices }]];
    }
    if (input === BOUNDARY) {
      const next: State = held
        ? { ...state, morpheme: 'affix', indices: undefined, held: { ...held, isAcross: true } }
        : { ...state, morpheme: 'affix', indices: undefined, gap: { ...gap, isCrossed: true } };
      return gap.isInserting || gap.site?.isInside ? [] : [[{}, next]];
    }
    const segment = this.segments.get(input);
    if (!segment) return [];
    return dividing(state.input, segment, IN_INPUT).flatMap(({ position, progress }) => {
      const slot: Slot = {
        segment,
        fate: 'kept',
        sources: [],
        morphemes: [state.morpheme],
        indices: state.indices,
        position,
      };
      const read = { ...state, input: progress };
      return held
        ? this.joining(read, slot, held)
        : [...this.keeping(read, slot), ...this.deleting(read, slot)];
    });
  }

  private keeping(state: State, slot: Slot): Step[] {
    const { site, isCrossed, isFirst } = state.gap;
    if (site && (site.isLast || site.isInside === (isFirst || isCrossed === true))) return [];
    const source = { segment: slot.segment, morpheme: state.morpheme, indices: state.indices };
    const closed = { ...state, gap: CLOSED };
    const waiting: Step[] =
      this.plan.fuses || this.plan.swaps ? [[{ input: slot }, { ...closed, held: source }]] : [];
    return [...this.writing(closed, slot, 'kept', [source]), ...waiting];
  }

  private joining(state: State, slot: Slot, held: NonNullable<State['held']>): Step[] {
    const { segment, morpheme, indices, isAcross } = held;
    const source = { segment: slot.segment, morpheme: state.morpheme, indices: state.indices };
    const fuses = this.plan.fuses && isVowel(segment) === isVowel(slot.segment);
    return [
      ...(fuses
        ? this.writing(
            { ...state, held: undefined },
            slot,
            'fused',
            [{ segment, morpheme, indices }, source],
            isAcross,
          )
        : []),
      ...(this.plan.swaps
        ? this.writing({ ...state, held: { ...held, isDue: true } }, slot, 'advanced', [source])
        : []),
    ];
  }

  /** Writes a correspondent of some input segments: one of them, or what one may become. */
  private writing(
    state: State,
    input: Slot | undefined,
    fate: Slot['fate'],
    sources: readonly Source[],
    isFenced?: boolean,
  ): Step[] {
    const targets = new Set(sources.flatMap(({ segment }) => this.plan.targetsOf(segment)));
    const morphemes = [...new Set(sources.map(({ morpheme }) => morpheme))];
    const indices = [...new Set(sources.flatMap((source) => source.indices ?? []))];
    return [...targets].flatMap((segment) =>
      this.placing(state, input, { segment, fate, sources, morphemes, indices, isFenced }),
    );
  }

  private deleting(state: State, slot: Slot): Step[] {
    if (state.gap.isInserting || !this.plan.deletes(slot.segment)) return [];
    return sitesOf(state.gap, this.plan.sites === 'all').map((site) => [
      { input: { ...slot, fate: 'deleted', site } },
      { ...state, gap: { ...state.gap, site } },
    ]);
  }

  private inserting(state: State): Step[] {
    const { gap, morpheme } = state;
    return sitesOf(gap, this.plan.sites !== 'none').flatMap((site) =>
      this.plan.inserts.flatMap((segment) =>
        this.placing({ ...state, gap: { ...gap, isInserting: true, site } }, undefined, {
          segment,
          fate: 'inserted',
          sources: [],
          morphemes: site?.isInside ? [morpheme] : [],
          indices: site?.isInside ? state.indices : undefined,
          isFenced: gap.isCrossed,
          site,
        }),
      ),
    );
  }

  private placing(state: State, input: Slot | undefined, slot: Slot): Step[] {
    return dividing(state.output, slot.segment, this.plan.divisions!).map(({ position, progress }) => [
      { input, output: { ...slot, position } },
      { ...state, output: progress },
    ]);
  }

  private numberOf(state: State): number {
    const { morpheme, gap, input, output, held, guards } = state;
    const flags = [gap.isFirst, gap.isCrossed, gap.isInserting, held?.isAcross, held?.isDue].map(Boolean);
    const key = JSON.stringify([
      morpheme,
      flags,
      gap.site,
      input,
      output,
      held?.segment.name,
      held?.morpheme,
      held?.indices,
      state.indices,
      guards,
    ]);
    return cached(this.numbers, key, () => {
      if (this.arcs.push(new Map()) === MAX_STATES) throw new TooLarge();
      return this.states.push(state) - 1;
    });
  }
}

function dividing(
  progress: Progress | undefined,
  segment: Segment,
  divisions: Divisions,
): { position?: Position; progress?: Progress }[] {
  return progress ? positionsAfter(progress, segment, divisions) : [{}];
}

/** What a gap may turn out to be. */
function sitesOf({ site, isFirst, isCrossed }: Gap, isNeeded: boolean): (Site | undefined)[] {
  if (site || !isNeeded) return [site];
  const outside = [false, true].map((isLast) => ({ isInside: false, isFirst, isLast }));
  return isFirst || isCrossed ? outside : [{ isInside: true, isFirst, isLast: false }, ...outside];
}
