import { winners } from '../../engine/eval/evaluate';
import { Table, datumOf } from '../../engine/eval/table';
import { Lattice } from '../../engine/grammar/lattice';
import { groupBy, range, uniqueBy } from '../../engine/lists';
import { profileKey, type Candidate } from '../../engine/ot/model';
import { provingRivals } from '../../engine/ot/proving';
import { hasHiddenStructure, winnerOf } from '../../engine/ot/rows';
import { Refusal } from '../../engine/refusal';
import { EMPTY_FORM } from '../../formats/notation/forms';
import { glossed } from '../../formats/words/word';
import type { PlainRow, PlainSheet, PlainTable } from '../../formats/writers/plain-sheet';
import { some } from '../wording';
import { stepByStep } from './derivations/sheet';
import { frameOf, rowNameOf } from './frame';
import type { Sources } from './sources';
import { withParsesChosen, spellingOf, type Entry, type Study } from './study';

/**
 * For each input, its winner and the few rivals that prove the ranking. One with no datum gets the hierarchy's winner.
 * @param line that of the one word or tableau that is wanted.
 */
export function provingSheet(whole: Study, sources: Sources, line?: number): PlainSheet {
  if (whole.steps) return stepByStep(whole, (step) => provingSheet(step, sources), line);
  const { hierarchy, phonology } = whole;
  const refusal = (reason: string, at = 0): Refusal =>
    new Refusal(`${sources.main.name}:${at + 1}: ${reason}`);
  if (!phonology && hierarchy?.reading === 'weights')
    throw refusal('Rivals are chosen to prove a ranking, and this file has weights.');
  if (!phonology)
    throw refusal(
      'Rivals come from Gen, and marks that are typed by hand say nothing of them. Add “segments:” or “grammar:”, and a definition for every constraint.',
    );
  const study = withParsesChosen(whole);
  const size = study.problem.constraints.length;
  const wanted = study.entries.find(({ span }) => span.line === line)?.tableau;
  const frame = frameOf(whole);
  const tableOf = (entries: readonly Entry[]): PlainTable => {
    const [{ tableau, span, word }] = entries;
    const attested = [...new Set(entries.flatMap((entry) => entry.data))].map((datum) =>
      hierarchy && hasHiddenStructure(datum)
        ? { ...datum, acceptable: new Table([winners(datum.acceptable, hierarchy)[0].example()]) }
        : datum,
    );
    if (attested.some(hasHiddenStructure))
      throw refusal(
        `This winner has several parses, so it has no one tableau.${word?.syllables ? ' Type its feet, or name a hierarchy.' : ''}`,
        span.line,
      );
    if (attested.length === 0 && (!hierarchy || tableau.candidates.isEmpty))
      throw refusal(`${tableau.input} has no winner. Give it one, or add a ranking line.`, span.line);
    const data =
      attested.length > 0
        ? attested
        : uniqueBy(
            winners(tableau.candidates, hierarchy!).map((group) => datumOf(tableau, group.example())),
            ({ overt }) => overt,
          );
    if (attested.length === 0 && data.length > 1)
      throw refusal(
        `For ${tableau.input}, the ranking leaves it open whether ${some(
          data.map(({ overt }) => overt || EMPTY_FORM),
          'or',
        )} wins. Rank further, or give it a winner.`,
        span.line,
      );
    if (attested.some(({ acceptable }) => acceptable.isEmpty))
      throw refusal(
        `With the constraints that take part, Gen does not make the winner of ${tableau.input}.`,
        span.line,
      );
    const own = data.map((datum): PlainRow =>
      rowOf(winnerOf(datum), rowNameOf(winnerOf(datum), study, datum), datum.frequency || 1),
    );
    // Readers look for the faithful candidate, and a winner that violates nothing still deserves a rival.
    const faithful =
      study.faithfulness &&
      tableau.candidates.best([{ constraints: study.faithfulness }, { constraints: range(size) }]).example();
    const proving = [
      ...(faithful ? [faithful] : []),
      ...data.flatMap((datum) => provingRivals(datum, winnerOf(datum))),
    ];
    const isRival = (each: Candidate): boolean =>
      own.every((row) => profileKey(row) !== profileKey(each)) &&
      (attested.length > 0 || !whole.parsed || data.every(({ overt }) => overt !== each.overt));
    const { candidates } = tableau;
    const rivals = proving.some(isRival)
      ? proving
      : candidates instanceof Lattice
        ? candidates.cheapest({ constraints: range(size) }, 2)
        : candidates.all().slice(0, 2);
    const spell = spellingOf(frame.grammar ? undefined : word);
    const rows = [
      ...own,
      ...uniqueBy(rivals.filter(isRival), profileKey).map((rival) => rowOf(rival, rival.parse, 0)),
    ];
    return {
      input: glossed(spell(tableau.input), word?.gloss),
      rows: rows.map((row) => rowOf(row, spell(row.parse), row.frequency)),
    };
  };
  const tables = [...groupBy(study.entries, ({ tableau }) => tableau)].filter(
    ([tableau]) => !wanted || tableau === wanted,
  );
  return {
    ...frame,
    claimed: hierarchy?.reading === 'any-order',
    tables: tables.map(([, entries]) => tableOf(entries)),
  };
}

const rowOf = ({ violations }: Candidate, name: string, frequency: number): PlainRow => ({
  parse: name,
  overt: name,
  violations,
  frequency,
});
