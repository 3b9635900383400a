/** Derivations as chains, trees and series of tableaux. */
import type { Derivation, Stop } from '../../engine/derivations/derive';
import { MOST_STEPS, type Move, type Stage } from '../../engine/derivations/model';
import { fates } from '../../engine/eval/fates';
import { datumOf } from '../../engine/eval/table';
import { uniqueBy } from '../../engine/lists';
import type { Hierarchy } from '../../engine/ot/hierarchy';
import { type Candidate, type Datum, sameViolations } from '../../engine/ot/model';
import { provingRivals } from '../../engine/search/proving';
import { EMPTY_FORM } from '../../formats/notation/forms';
import { respelled } from '../../formats/words/printed';
import type { Word } from '../../formats/words/read';
import type { Block, TableauView } from '../../protocol';
import type { Derivations, DerivedEntry } from '../study/derivations/model';
import { studyOfEntries, nameOfStage } from '../study/derivations/steps';
import { spellingOf, type Study } from '../study/study';
import { text } from './blocks';
import type { Drawing } from './graph';
import { tableauView } from './tableau';

export const STOPS: Readonly<Record<Stop, string>> = {
  loops: 'comes back to an earlier form, and so never ends',
  grows: `was stopped at ${MOST_STEPS} steps, or at the longest form that Gen takes`,
};

/** By score. */
export const SIGNS = { 0: '✗', 1: '~', 3: '✓' };

/** Some blocks for each level, under its name. A serial grammar has one level, with no name. */
export const byLevel = ({ levels }: Derivations, blocksAt: (level: number) => readonly Block[]): Block[] =>
  levels.flatMap(({ name }, level) => [...(name ? [text(`${name}:`)] : []), ...blocksAt(level)]);

/** Likewise in JSON: the keys of a serial grammar, or `levels` with those keys in each. */
export const jsonByLevel = ({ isSerial, levels }: Derivations, keysAt: (level: number) => object): object =>
  isSerial ? keysAt(0) : { levels: levels.map(({ name }, level) => ({ name, ...keysAt(level) })) };

export const shownForm = (form: string, word: Word): string => spellingOf(word)(form) || EMPTY_FORM;

/** The forms from an input to its end, each once. */
export function formsIn(chain: readonly Move[], start: Stage, word: Word): string[] {
  const input = word.syllables ? start.input : word.input.replace(/[[\]√+=-]/g, '');
  // A serial derivation's last move changes nothing, but has the last word on the main stress.
  const forms = [input, ...chain.map(({ form }) => form)];
  const key = (form = ''): string => (word.syllables ? form.replaceAll('1', '2') : form);
  return forms.filter((form, i) => i === forms.length - 1 || key(form) !== key(forms[i + 1]));
}

export function chainInWords(chain: readonly Move[], start: Stage, word: Word): string {
  const [first, ...rest] = formsIn(chain, start, word).map((form) => shownForm(form, word));
  const input = word.syllables && rest.length > 0 ? spellingOf(word)(word.input) : word.input;
  return [`/${input}/`, ...(rest.length > 0 ? rest : [first])].join(' → ');
}

export function treeOf({ moves, start }: Derivation, word: Word): Drawing {
  const nodes: Drawing['nodes'][number][] = [];
  const places = new Map<Stage | string, number>();
  const nodeOf = (key: Stage | string, form: string): number => {
    if (!places.has(key))
      places.set(
        key,
        nodes.push({ lines: [shownForm(form, word)], shape: 'box', lit: typeof key === 'string' }) - 1,
      );
    return places.get(key)!;
  };
  nodeOf(start, start.input);
  const edges = [...moves].flatMap(([stage, own]) =>
    own.map(({ next, form }) => ({ from: places.get(stage)!, to: nodeOf(next ?? form, form) })),
  );
  return { title: `Derivations of ${word.text}`, direction: 'right', nodes, edges };
}

/** One stage's winner as a datum, for what is made for single evaluations. */
export function datumAt({ input, candidates }: Stage, winner: Candidate): Datum {
  return datumOf({ input: `/${input}/`, candidates }, winner);
}

/** Likewise, a study of such data. */
export function studyOfStages(
  { document, index, space }: Derivations,
  words: ReadonlyMap<Datum, Word> = new Map(),
): Study {
  const entries = [...words].map(([datum, word]) => ({
    ...word,
    word,
    tableau: datum.tableau,
    data: [datum],
  }));
  return studyOfEntries(
    { document, findings: [], index, problem: { ...space, tableaux: [], data: [] } },
    entries,
  );
}

/** The most winners of one stage whose rivals are shown. */
const MOST_WINNERS = 6;

/** A branch keeps to the order that it chose at an earlier tie. A rival that wins only in another order would get a hand, so it goes. */
function onBranch(rows: Candidate[], moves: readonly Move[], hierarchy: Hierarchy): Candidate[] {
  const outcomes = fates(rows, hierarchy);
  const own = rows.filter(
    (row, r) =>
      !outcomes[r].wins ||
      moves.some(({ candidate }) => sameViolations(candidate.violations, row.violations)),
  );
  return own.length < rows.length ? onBranch(own, moves, hierarchy) : rows;
}

/** For each stage: its winners, and the rivals that prove the ranking. */
export function stageRows(
  { moves, hierarchies }: Derivation,
  entry: DerivedEntry,
  derived: Derivations,
): { name: string; input: string; rows: Candidate[]; level: number }[] {
  const depths = new Map<Stage, number>();
  // A form of feet leaves its main stress open, and the winner before it does not.
  const arrivals = new Map<Stage | undefined, string>(
    entry.word.syllables ? [...moves.values()].flat().map(({ next, form }) => [next, form]) : [],
  );
  return [...moves].map(([stage, own]) => {
    const step = depths.get(stage) ?? 0;
    for (const { next } of own) if (next && !depths.has(next)) depths.set(next, step + 1);
    const winners = own.map(({ candidate }) => candidate);
    const rivals = winners
      .slice(0, MOST_WINNERS)
      .flatMap((winner) => provingRivals(datumAt(stage, winner), winner).rivals);
    const rows = onBranch(
      uniqueBy([...winners, ...rivals], ({ parse }) => parse),
      own,
      hierarchies[stage.level],
    );
    const name = nameOfStage(
      stage,
      step,
      own.every(({ next }) => !next),
      entry,
      derived,
    );
    return { name, input: `/${arrivals.get(stage) ?? stage.input}/`, rows, level: stage.level };
  });
}

export function stageTableaux(
  derivation: Derivation,
  hierarchies: readonly Hierarchy[],
  entry: DerivedEntry,
  derived: Derivations,
): { title: string; view: TableauView }[] {
  return stageRows(derivation, entry, derived).map(({ name, input, rows, level }) => {
    const view = respelled(
      tableauView(input, rows, () => false, hierarchies[level], studyOfStages(derived)),
      spellingOf(entry.word),
    );
    return { title: `${name}: ${view.input}`, view };
  });
}
