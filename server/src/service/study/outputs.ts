/** A study's data, input by input. */
import { groupBy } from '../../engine/lists';
import type { Datum } from '../../engine/ot/model';
import { varies } from '../../engine/ot/variation';
import { attestedOutputs } from '../../engine/phonology/parses';
import { judge, type Judgment, type Outputs } from '../../engine/search/judgment';
import type { Study } from './study';

/** The data that share an input. Stress words of one shape are different words, so each stands alone. */
export function byInput(data: readonly Datum[], study: Study): Datum[][] {
  return [...groupBy(data, (datum) => (study.wordOf?.(datum)?.syllables ? datum : datum.tableau)).values()];
}

/**
 * Judges a study's data, or some of them, against all their candidates and the ranking line. Where forms are made of
 * segments, each comes with the parse that was chosen for it.
 */
export function judgmentOf(study: Study, all = study.problem.data): Judgment {
  const { phonology, segments } = study;
  const { chosen, attested = [] } = (phonology && segments?.parsing()) ?? {};
  const attestations = new Map([...attested].map(([each, data]) => [data[0], each]));
  const outputs = byInput(all, study).map((data): Outputs => {
    const own = attestations.get(data[0]);
    if (!own) return { data, varies: varies({ data }) };
    return { ...attestedOutputs(own, segments!.phonology, data), parses: chosen!.parses.get(own) };
  });
  const exceptions = outputs.filter(({ data }) => {
    const own = attestations.get(data[0]);
    return own && chosen!.exceptions.includes(own);
  });
  return judge(outputs, study.problem, study.claim, chosen && { ...chosen, exceptions });
}
