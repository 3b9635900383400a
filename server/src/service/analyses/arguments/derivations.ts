/** The ranking arguments of derivations: of one serial ranking, or of each level. */
import { analysesOf, commonByLevel, pairsOfSomeLevel } from '../../../engine/derivations/arguments';
import { learnDerivations } from '../../../engine/derivations/learn';
import { unranked, withinLimit, type FittingRankings } from '../../../engine/derivations/search';
import { groupBy, sum, uniqueBy } from '../../../engine/lists';
import { necessaryPairs } from '../../../engine/ot/basis';
import { restrictionRows } from '../../../engine/ot/erc';
import { evidenceFrom } from '../../../engine/explain/evidence';
import { pairsOf } from '../../../engine/ot/rows';
import { Refusal } from '../../../engine/refusal';
import type { Common } from '../../../engine/search/parsings';
import type { Block } from '../../../protocol';
import type { Context, Result } from '../../contract/analysis';
import { goalsOf } from '../../study/derivations/entries';
import type { Derivations } from '../../study/derivations/model';
import { checkedDerivations } from '../../study/load';
import { conflictInWords, leftOutOf } from '../../views/underivable';
import { heading, table, text } from '../../views/blocks';
import { byLevel, chainInWords, datumAt, jsonByLevel, studyOfStages } from '../../views/derivation';
import { dotOf } from '../../views/graph';
import { argumentsInWords, hasseBlocks, hasseDiagram } from '../../views/hasse';
import { namedStrata } from '../../wording';
import { MOST_SHOWN } from './footings';
import { ask } from './must';
import { evidenceBlocks, lettersOf, noRanking, type Basis } from './show';

function analysisBlocks(
  { choices }: FittingRankings,
  derived: Derivations,
  kind: Basis,
  aim: string,
): Block[] {
  const goals = goalsOf(derived);
  const rows = [...groupBy(choices, ({ goal }) => goal)].map(([goal, own]) => {
    // The first branch comes first.
    const moves = own.map((choice) => choice.moves[0]);
    const word = goals.get(goal)!;
    return {
      line: word.span.line,
      cells: [chainInWords(moves.slice(0, moves.findIndex(({ next }) => !next) + 1), goal.start, word)],
    };
  });
  const evidenceAt = (level: number): Block[] => {
    const own = uniqueBy(choices, ({ stage }) => stage).filter(({ stage }) => stage.level === level);
    const stages = studyOfStages(
      derived,
      new Map(own.map(({ goal, stage, moves }) => [datumAt(stage, moves[0].candidate), goals.get(goal)!])),
    );
    const pairs = stages.problem.data.flatMap((datum) => pairsOf(datum));
    return evidenceBlocks(evidenceFrom(pairs, { ...stages.problem, data: [] }), kind, stages, aim);
  };
  return [table([], rows), ...byLevel(derived, evidenceAt)];
}

/** One diagram, in which each level has its own copy of the constraints. */
function diagramOf(common: readonly Common[], { levels, index: { names } }: Derivations): string {
  const parts = common.map((each, level) =>
    hasseDiagram(
      each,
      names.map((name) => (levels[level].name ? `${name} (${levels[level].name})` : name)),
    ),
  );
  const edges = parts.flatMap((part, level) => {
    const before = sum(parts.slice(0, level).map(({ nodes }) => nodes.length));
    return part.edges.map((edge) => ({ ...edge, from: edge.from + before, to: edge.to + before }));
  });
  return dotOf({ ...parts[0], nodes: parts.flatMap(({ nodes }) => nodes), edges });
}

export function argueDerivations(
  { sources }: Context,
  {
    constraints,
    basis: kind,
    must,
    effort,
  }: { constraints?: string; basis: Basis; must?: string; effort: number },
): Result {
  const derived = checkedDerivations(sources, constraints);
  const goals = goalsOf(derived);
  if (goals.size === 0)
    throw new Refusal(`${sources.main.name}:1: Ranking arguments need data, such as /input/ -> [output].`);
  // The arguments come from the data alone, whatever rankings the file states.
  const space = unranked(derived.space);
  const all = [...goals.keys()];
  const [learnt, analyses] = withinLimit(1e6 * effort, all, () => {
    const found = learnDerivations(all, space);
    return [found, found.kind === 'rankings' ? analysesOf(all, space) : undefined] as const;
  });
  if (learnt.kind === 'conflict')
    return noRanking(
      conflictInWords(learnt, { ...derived, space })
        .replace(/^No/, 'no')
        .replace(/\.$/, ''),
      learnt.goals.map((goal) => ({
        line: goals.get(goal)!.span.line,
        name: goals.get(goal)!.text,
        isDatum: true,
      })),
    );
  if (!analyses)
    throw new Refusal(
      `These data can be derived in too many ways to argue from. Use fewer constraints, raise --effort, or ${derived.isSerial ? 'give some words their steps' : 'give some words a tableau for each level'}.`,
    );
  const { names } = derived.index;
  const grammars = analyses.map(({ bases }) => bases);
  const common = commonByLevel(grammars, names.length);
  const open = pairsOfSomeLevel(grammars, names.length);
  const answers = common.map((_, level) => {
    const cases = grammars.map((bases) => bases[level]);
    return must ? ask(must, cases, studyOfStages(derived), false) : undefined;
  });
  const listOf = (found: Pick<Common, 'basis'>): Block =>
    found.basis.length > 0
      ? table(
          [],
          argumentsInWords({ ...found, necessary: [] }, names).map((each) => ({ cells: [each] })),
        )
      : text('No ranking is needed under all of them.', 'quiet');
  const several = (): Block[] => [
    text(
      `${analyses.length} sets of derivations fit some ranking${analyses.length > MOST_SHOWN ? `, and the first ${MOST_SHOWN} are shown` : ''}. This much holds under all of them:`,
      'good',
    ),
    ...byLevel(derived, (level) => [listOf(common[level]), ...hasseBlocks(common[level], names)]),
    ...(open.length > 0
      ? [
          text('Each of these holds at some level, and the data leave open at which:'),
          listOf({ basis: restrictionRows(open) }),
        ]
      : []),
    ...analyses
      .slice(0, MOST_SHOWN)
      .flatMap((each, i) => [
        heading(`Derivations ${i + 1}`),
        ...analysisBlocks(each, derived, kind, 'gives these derivations'),
      ]),
  ];
  const jsonOf = ({ basis, necessary }: Common): object => ({
    basis: basis.map((row) => lettersOf(row, names)),
    necessary: namedStrata(necessary, names),
  });
  return {
    title: 'Ranking arguments',
    leftOut: leftOutOf(derived),
    output: () => diagramOf(common, derived),
    json: () => ({
      consistent: true,
      ...jsonByLevel(derived, (level) => ({ ...jsonOf(common[level]), must: answers[level]?.json })),
      atSomeLevel: derived.isSerial ? undefined : namedStrata(open, names),
      analyses: grammars.map((bases) =>
        jsonByLevel(derived, (level) =>
          jsonOf({ basis: bases[level], necessary: necessaryPairs(bases[level], names.length) }),
        ),
      ),
    }),
    blocks: () => [
      ...(must ? byLevel(derived, (level) => answers[level]!.blocks) : []),
      ...(analyses.length > 1 ? several() : analysisBlocks(analyses[0], derived, kind, 'fits')),
    ],
  };
}
