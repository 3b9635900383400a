/** What changes along with a feature in one typed form follows it everywhere, which can make ties far from that form. */
import type { PathCandidate } from '../../../engine/grammar/lattice';
import { cached, uniqueBy } from '../../../engine/lists';
import { Changes, type Following } from '../../../engine/phonology/features/changes';
import { changesIn, type Change } from '../../../engine/phonology/forms/links';
import { namedFeatures } from '../../../engine/phonology/gen/spec';
import { operationsOf } from '../../../engine/phonology/material';
import { bareForm } from '../../../formats/notation/forms';
import type { Span } from '../../../formats/text';
import type { SegmentPhonology } from '../../../engine/phonology/phonology';
import { type Setup, typedPairs, type TypedPair } from '../../study/segments/setup';
import { some } from '../../wording';

/** Followers that Gen has from a form, with the first form that shows them. */
interface Widening extends Following {
  readonly pair: TypedPair;
}

const known = new WeakMap<Setup, Widening[]>();

function wideningsIn(setup: Setup, usual: Changes, { system }: SegmentPhonology): Widening[] {
  const all = typedPairs(setup.transcribed)
    .flatMap((pair) =>
      operationsOf(pair, system.definitions).flatMap(({ kind, from: [from], to: [to] }) =>
        kind === 'change'
          ? { pair, leaders: usual.leaders(from, to), followers: usual.strays(from, to) }
          : [],
      ),
    )
    .filter(({ leaders, followers }) => leaders.length > 0 && followers.length > 0);
  return uniqueBy(all, ({ leaders, followers }) => `${leaders.join()} ${followers.join()}`);
}

/** The typed form without which Gen would not make one of two candidates, if there is one. */
export function wideningBehind(
  tied: readonly [PathCandidate, PathCandidate],
  setup: Setup,
  phonology: SegmentPhonology,
): { span: Span; reason: string } | undefined {
  const usual = new Changes(namedFeatures(phonology.system.definitions));
  const both = tied.map((each) => changesIn(phonology.linksOf(each)));
  const isShared = ([from, to]: Change): boolean =>
    both.every((own) => own.some((other) => other[0] === from && other[1] === to));
  const change = both.flat().find((each) => !isShared(each) && usual.strays(...each).length > 0);
  if (!change) return undefined;
  const widening = cached(known, setup, () => wideningsIn(setup, usual, phonology)).find((each) =>
    new Changes(usual.named, [each]).allows(...change),
  );
  if (!widening) return undefined;
  const {
    leaders,
    followers,
    pair: {
      of: input,
      typed: { text, span },
    },
  } = widening;
  const cause = `/${input.text}/ → ${bareForm(text)} on line ${span.line + 1}, where ${some(followers)} ${followers.length > 1 ? 'change' : 'changes'} along with ${some(leaders)}`;
  return { span, reason: `Gen changes ${change[0].name} to ${change[1].name} only because of ${cause}.` };
}
