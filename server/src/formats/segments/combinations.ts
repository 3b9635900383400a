/** Columns whose marks follow from those of columns that are typed by hand. */
import { groupBy } from '../../engine/lists';
import type { Form } from '../../engine/phonology/forms/form';
import { lists, type Index } from '../../engine/phonology/forms/indices';
import { failAt } from '../finding';
import { quoted, type Token } from '../text';
import { conjunctsOf, MOST_CONJUNCTS } from './compound';

interface Part {
  readonly column: number;
  readonly index?: Index;
  /** Set if that column is itself a combination. */
  readonly combination?: Combination;
}

/** One part is an indexed copy, and several are a conjunction. Its domain is the whole candidate. */
export type Combination = readonly Part[];

/** How the names in a file are looked up. */
export interface NameLookup {
  readonly indices: ReadonlyMap<string, Index>;
  /** The column that a name heads, or −1. */
  columnOf(name: Token): number;
  /** What `define:` gives for a name. */
  bodyOf(name: Token): Token | undefined;
  /** Whether a name has a meaning without a `define:` line, as built-in names do. */
  isKnown(name: Token): boolean;
}

const MOST_DEPTH = 5;

/** The parts of a name that stands for `A & B` or `A in L`. Undefined unless some part is typed by hand. */
export function combinationOf(
  name: Token,
  columns: NameLookup,
  underway: readonly Token[] = [],
): Combination | undefined {
  const body = columns.bodyOf(name);
  const { parts, scope } = conjunctsOf(body ?? name);
  if (underway.length > MOST_DEPTH || (body && underway.includes(body))) return undefined;
  if (parts.length > MOST_CONJUNCTS || (parts.length === 1 && !parts[0].place)) return undefined;
  const found = parts.map(({ head, place }) => ({
    column: columns.columnOf(head),
    index: place && columns.indices.get(place.text),
    combination: combinationOf(head, columns, [...underway, body ?? name]),
  }));
  const typed = parts.find(
    ({ head }, p) =>
      found[p].combination ?? (found[p].column >= 0 && !columns.bodyOf(head) && !columns.isKnown(head)),
  );
  if (!typed) return undefined;
  const reason = `${quoted(typed.head.text)} is counted by hand, for whole candidates`;
  const narrow =
    parts.find(({ place }, p) => place && !found[p].index)?.place ??
    (scope && !/word/i.test(scope.text) ? scope : undefined);
  const missing = parts.find((_, p) => found[p].column < 0)?.head;
  if (!narrow && !missing) return found;
  // Such a name in a header is just another column that is typed by hand.
  if (!body) return undefined;
  if (narrow) failAt(narrow.span, `${reason}, so only the name of an index can follow “in” here.`);
  failAt(missing!.span, `${reason}, so ${quoted(missing!.text)} needs a column too.`);
}

/** The marks of a combination in one row, computed from the row's other marks. */
export function marksOf(combination: Combination, violations: readonly number[], input: Form): number {
  const marksIn = ({ column, index, combination: own }: Part): number => {
    if (index && !input.morphemes.some((_, m) => lists(index, input, m))) return 0;
    return own ? marksOf(own, violations, input) : violations[column];
  };
  if (combination.length === 1) return marksIn(combination[0]);
  // A column that is conjoined with itself needs that many marks.
  const alike = groupBy(combination, ({ column, index }) => `${column} ${index?.name}`);
  return Number([...alike.values()].every((same) => marksIn(same[0]) >= same.length));
}
