import { briefly } from '../../../engine/effort';
import type { Hierarchy } from '../../../engine/ot/hierarchy';
import { restricted } from '../../../engine/ot/partial-order';
import { withoutVariation } from '../../../engine/ot/variation';
import { unlessRefused } from '../../../engine/refusal';
import { nearestRanking } from '../../../engine/search/reranking';
import { draftStudy } from '../../study/load';
import { writeRanking } from '../../study/ranking-line';
import type { Sources } from '../../study/sources';

/** What a file's ranking line would have to say to fit its data, if that differs from what it says. */
export function repairedRanking(sources: Sources): string | undefined {
  return unlessRefused(() => {
    const { claim, problem } = draftStudy(sources);
    if (!claim) return undefined;
    const { data } = withoutVariation(problem);
    const nearest = briefly(() => nearestRanking(claim, data, problem));
    // A level's line names just the constraints that take part there.
    const { whole, level } = sources.part?.partOf ?? {};
    const own = whole?.levels?.[level!]?.strata.flat();
    const written = (ranking: Hierarchy): string =>
      writeRanking(own ? restricted(ranking, (c) => own.includes(c)) : ranking, problem.constraints);
    const [old, mended] = [claim, nearest].map((each) => each && written(each));
    return mended === old ? undefined : mended;
  });
}
