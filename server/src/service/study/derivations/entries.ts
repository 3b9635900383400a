/** The words of a derivation, as the engine's goals. */
import { noCandidate } from '../../../engine/derivations/derive';
import type { Goal, Move } from '../../../engine/derivations/model';
import { BadInput, onInput } from '../../../engine/grammar/phonology';
import { groupBy } from '../../../engine/lists';
import { isError, syntax, type Finding } from '../../../formats/finding';
import type { Token } from '../../../formats/text';
import type { Word } from '../../../formats/words/read';
import type { DerivedEntry, Kind } from './model';

export const isOneEvaluation = ({ table }: DerivedEntry): boolean => table?.level !== undefined;

/** What stands for an entry in its file: the word, or the input of its tableau. */
export const entryToken = ({ word, table }: DerivedEntry): Token => table?.input ?? word;

function entryOf(word: Word, kind: Kind): DerivedEntry {
  const start = kind.startOf(word);
  if (start.candidates.isEmpty) throw new BadInput(noCandidate(start));
  if (word.overt === undefined) return { word, start };
  const sound = kind.soundOf?.(word.overt);
  // The last form may be typed twice, for the step at which it wins unchanged.
  const given = word.steps?.filter(
    (typed, i, all) => i < all.length - 1 || sound === undefined || kind.soundOf!(typed) !== sound,
  );
  const steps = given && [
    ...given.map((typed) => (move: Move) => kind.isStep(typed, move)),
    ({ form }: Move) => sound === undefined || form === sound,
  ];
  const repeated = word.steps?.slice(given!.length) ?? [];
  const isEnd = (move: Move): boolean =>
    kind.isEnd(word, move) && repeated.every((typed) => kind.isStep(typed, move));
  const hasUnseenRivals = kind.unseen?.lines.has(word.span.line);
  return { word, start, sound, goal: { start, steps, isEnd, hasUnseenRivals } };
}

/** The entries of the words that have no error. The findings get the faults of the others. */
export function entriesOf(words: readonly Word[], kind: Kind, findings: Finding[]): DerivedEntry[] {
  const faulty = new Set(findings.filter(isError).map(({ span }) => span.line));
  return words
    .filter(({ span }) => !faulty.has(span.line))
    .flatMap((word) =>
      onInput(
        () => entryOf(word, kind),
        (message) => (findings.push(syntax(word.span, message)), []),
      ),
    );
}

type Entries = { readonly entries: readonly DerivedEntry[] };

/** The data of each input that has several outputs. Stress words of one shape are different words. */
export function variantsIn({ entries }: Entries): DerivedEntry[][] {
  const data = entries.filter(({ word, goal }) => goal && word.frequency !== 0 && !word.syllables);
  return [...groupBy(data, ({ start }) => start).values()].filter(
    (own) => new Set(own.map(({ sound }) => sound)).size > 1,
  );
}

/** The data that do not vary. */
export function goalsOf(derived: Entries): Map<Goal, Word> {
  const varying = new Set(variantsIn(derived).flat());
  return new Map(
    derived.entries.flatMap((entry) =>
      entry.goal && entry.word.frequency !== 0 && !varying.has(entry)
        ? [[entry.goal, entry.word] as const]
        : [],
    ),
  );
}
