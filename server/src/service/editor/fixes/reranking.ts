import { briefly } from '../../../engine/effort';
import { unlessRefused } from '../../../engine/refusal';
import { nearestRanking } from '../../../engine/search/reranking';
import { draftStudy } from '../../study/load';
import { writeRanking } from '../../study/ranking-line';
import type { Sources } from '../../study/sources';
import { varyingData } from '../../study/variation';

/** What a file's ranking line would have to say to fit its data, if that differs from what it says. */
export function mendedRanking(sources: Sources): string | undefined {
  return unlessRefused(
    () => {
      const study = draftStudy(sources);
      const { claim, problem } = study;
      if (!claim) return undefined;
      const varying = varyingData(study);
      const data = problem.data.filter((datum) => !varying.has(datum));
      const nearest = briefly(() => nearestRanking(claim, data, problem));
      const [old, mended] = [claim, nearest].map((each) => each && writeRanking(each, problem.constraints));
      return mended === old ? undefined : mended;
    },
    () => undefined,
  );
}
