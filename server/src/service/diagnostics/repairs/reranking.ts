import { afterDemotion, demotionFor } from '../../../engine/induction/rerank';
import { compare } from '../../../engine/ot/erc';
import { settingEdit } from '../../../formats/edits/settings';
import { writeRanking } from '../../study/ranking-line';
import { some } from '../../wording';
import type { Offer, Repair } from './repair';

export const reranking: Repair = {
  mends: ['misranked'],
  offersFor({ study, judgment, findings }) {
    const { claim, problem, document } = study;
    const names = problem.constraints;
    const losses = new Map(judgment?.losses.map((loss) => [study.spanOf(loss.datum)!.line, loss]));
    const demoting = findings.flatMap((only): Offer[] => {
      const loss = losses.get(only.span.line);
      const condition = loss && compare(loss.winner.violations, loss.rivals[0].violations);
      if (!condition?.w.length || !condition.l.length) return [];
      const demotion = demotionFor(condition, claim!, judgment!.order);
      const title = `Rank ${names[demotion.top]} above ${some(demotion.demoted.map((c) => names[c]))}`;
      const edits = [settingEdit(document, 'ranking', writeRanking(afterDemotion(claim!, demotion), names))];
      return [{ only, fixes: [{ title, edits }] }];
    });
    return [
      ...demoting,
      { fixes: judgment?.order ? [{ title: 'Learn the ranking anew', analysis: 'learn' }] : [] },
    ];
  },
};
