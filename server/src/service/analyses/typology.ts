import * as z from 'zod';
import { cached, groupBy, range } from '../../engine/lists';
import { fusionalReduction, informative } from '../../engine/ot/basis';
import { compare, restrictionRows, type Erc } from '../../engine/ot/erc';
import { profileKey, type Candidate, type Tableau } from '../../engine/ot/model';
import { Refusal } from '../../engine/refusal';
import { implications, type Outcome } from '../../engine/typology/implications';
import {
  rankedTypology,
  strataOfLanguage,
  type Language,
  type Typology,
} from '../../engine/typology/rankings';
import { weightedTypology } from '../../engine/typology/weights';
import { plural } from '../../formats/text';
import type { Block, Cell } from '../../protocol';
import { Question, type Analysis } from '../contract/analysis';
import { heading, table, text } from '../views/blocks';
import { AS_DOT, dotOf, graphView, MOST_EDGES, type Drawing } from '../views/graph';
import { covers } from '../views/order-graph';
import { condition, decimal, namedStrata } from '../wording';
import { option, CONSTRAINTS } from '../contract/options';
import { studyOf } from '../study/load';

/** The most languages that get their ranking conditions, and that the panel lists. `where` narrows a longer list. */
const MOST_DETAILED = 1000;
/** A language's conditions take work in the square of an input's options. This bounds it for a list. */
const MOST_COMPARED = 400_000_000;
const MOST_TIED = 20;

const options = z.object({
  theory: option(
    z.enum(['ot', 'hg']).default('ot'),
    'Theory',
    'rankings, or the weights of Harmonic Grammar',
  ),
  where: option(
    z.string().optional(),
    'Only where',
    'list only the languages with these winners, as in "/rad/ → rat; /da/ → da"',
  ),
  constraints: CONSTRAINTS,
});

export const typology: Analysis<typeof options> = {
  id: 'typology',
  summary: 'find every language that the constraints allow, and what implies what',
  command: 'Show the Factorial Typology',
  prominent: ['tableaux'],
  kinds: ['tableaux', 'words'],
  writes: AS_DOT,
  question: 'predictions',
  options,
  fields: () => ['theory', 'where'],
  async run({ sources, solver, visual }, settings) {
    const study = studyOf(sources, settings);
    const { problem } = study;
    const { constraints: names, tableaux } = problem;
    const empty = tableaux.find(({ candidates }) => candidates.isEmpty);
    if (empty) throw new Refusal(`${sources.main.name}: ${empty.input} has no candidates.`);
    if (settings.theory === 'hg' && tableaux.some(({ comparative }) => comparative))
      throw new Question(
        `${sources.main.name}: Weights need counts of marks, and a comparative tableau has only W’s and L’s.`,
      );
    const ranked = rankedTypology(problem);
    const weighted = settings.theory === 'hg' ? weightedTypology(problem, await solver()) : undefined;
    const found: Typology = weighted ?? ranked;
    const { options: candidates, languages } = found;
    const labels = tableaux.map((tableau, input) =>
      labelsOf(tableau, candidates[input], study.document.kind === 'tableaux' || weighted !== undefined),
    );
    const nameOf = ([input, winner]: Outcome): string =>
      `${tableaux[input].input} → ${labels[input][winner]}`;

    const signature = ({ options: all }: Typology, language: Language): string =>
      language.map((winner, input) => profileKey(all[input][winner])).join(' ');
    const byRanking = weighted && new Set(ranked.languages.map((language) => signature(ranked, language)));
    const onlyWeights = (language: Language): boolean => !byRanking!.has(signature(found, language));
    const wins = tableaux.map((_, input) => new Set(languages.map((language) => language[input])));
    const neverWin = tableaux.flatMap(({ input, candidates: all }, i) => {
      const winning = new Set([...wins[i]].map((winner) => profileKey(candidates[i][winner])));
      const losers = all.rivals().filter((rival) => !winning.has(profileKey(rival)));
      return losers.length > 0 ? [{ input, losers }] : [];
    });
    const implied = implications(found);

    const outcomes = wins.flatMap((winners, input) =>
      winners.size > 1 ? [...winners].sort((a, b) => a - b).map((winner): Outcome => [input, winner]) : [],
    );
    const wanted = (settings.where?.split(/;\s+/) ?? []).map((clause) => {
      const plain = (name: string): string => name.normalize().replace('->', '→').replace(/\s/g, '');
      const outcome = wins
        .flatMap((winners, input) => [...winners].map((winner): Outcome => [input, winner]))
        .find((each) => plain(nameOf(each)) === plain(clause));
      if (!outcome)
        throw new Refusal(
          `--where: No language has “${clause}”. Write it as in “${nameOf([0, languages[0][0]])}”.`,
        );
      return outcome;
    });
    const shown = range(languages.length).filter((k) =>
      wanted.every(([input, winner]) => languages[k][input] === winner),
    );
    const known = tableaux.map(() => new Map<number, Erc[]>());
    const conditionsOf = (language: Language): Erc[] => {
      const rowsOf = (winner: number, input: number): Erc[] =>
        cached(known[input], winner, () =>
          informative(
            candidates[input].map((loser) => compare(candidates[input][winner].violations, loser.violations)),
          ),
        );
      return fusionalReduction(
        [...language.flatMap(rowsOf), ...restrictionRows(problem.restrictions)],
        names.length,
      );
    };
    const named = (constraints: readonly number[]): string[] => constraints.map((c) => names[c]);
    const tOrder = (): Drawing => tOrderGraph(outcomes, implied, nameOf);

    return {
      title: 'Factorial typology',
      choices: {
        where: [
          { value: '', label: 'any winner' },
          ...outcomes.map(nameOf).map((value) => ({ value, label: value })),
        ],
      },
      output: () => dotOf(tOrder()),
      json: () => ({
        theory: settings.theory,
        count: languages.length,
        inputs: tableaux.map(({ input }) => input),
        languages: shown.map((k) => ({
          winners: languages[k].map((winner, input) => labels[input][winner]),
          ...(weighted
            ? {
                values: Object.fromEntries(names.map((name, c) => [name, weighted.weights[k][c]])),
                onlyWeights: onlyWeights(languages[k]),
              }
            : {
                strata: namedStrata(strataOfLanguage(problem, languages[k]), names),
                conditions:
                  shown.length > MOST_DETAILED
                    ? undefined
                    : conditionsOf(languages[k]).map(({ w, l }) => ({ oneOf: named(w), above: named(l) })),
              }),
        })),
        neverWin: neverWin.map(({ input, losers }) => ({
          input,
          candidates: losers.map(({ parse }) => parse),
        })),
        implications: implied.map((pair) => {
          const [from, to] = pair.map(([input, winner]) => ({
            input: tableaux[input].input,
            output: labels[input][winner],
          }));
          return { if: from, then: to };
        }),
      }),
      blocks(): Block[] {
        const lines = new Map(study.entries.toReversed().map(({ tableau, span }) => [tableau, span.line]));
        const linked = (name: string, [input, winner]: Outcome): Cell => ({
          text: name,
          line: study.spanOf(candidates[input][winner])?.line ?? lines.get(tableaux[input]),
        });
        const varying = range(tableaux.length).filter((input) => wins[input].size > 1);
        const fixed = range(tableaux.length)
          .filter((input) => wins[input].size === 1)
          .map((input) => nameOf([input, languages[0][input]]));
        const grammarOf = (k: number): string | { text: string; tone: 'warning' } => {
          if (!weighted)
            return (
              conditionsOf(languages[k])
                .map((each) => condition(each, names))
                .join('; ') || 'any ranking'
            );
          const weights = names.map((name, c) => `${name} ${decimal(weighted.weights[k][c])}`).join(', ');
          return onlyWeights(languages[k])
            ? { text: `only by weights: ${weights}`, tone: 'warning' }
            : weights;
        };
        const widest = weighted ? 1 : candidates.reduce((most, { length }) => Math.max(most, length), 1);
        const room = tableaux.length > 30 ? MOST_DETAILED / 5 : MOST_DETAILED;
        const listed = shown.slice(0, Math.min(room, Math.ceil(MOST_COMPARED / widest ** 2)));
        const extra = weighted
          ? languages.some(onlyWeights)
            ? ` Rankings give ${ranked.languages.length.toLocaleString('en')} of them, and only weights give the other ${languages.filter(onlyWeights).length.toLocaleString('en')}.`
            : ' Rankings give them all.'
          : '';
        const graph = visual && implied.length > 0 && implied.length < 10 * MOST_EDGES ? tOrder() : undefined;
        return [
          text(
            `${plural(languages.length, 'language')}.${extra}${wanted.length > 0 ? ` ${shown.length.toLocaleString('en')} of them have ${wanted.map(nameOf).join(' and ')}.` : ''}`,
            'good',
          ),
          ...(listed.length < shown.length
            ? [
                text(
                  `The first ${listed.length.toLocaleString('en')} are listed. Choose a winner to narrow them down. On the command line, --json gives them all.`,
                  'quiet',
                ),
              ]
            : []),
          table(
            [
              '',
              ...varying.map((input) => ({ text: tableaux[input].input, line: lines.get(tableaux[input]) })),
              weighted ? 'Least weights' : 'Ranking conditions',
            ],
            listed.map((k) => ({
              cells: [
                String(k + 1),
                ...varying.map((input) =>
                  linked(labels[input][languages[k][input]], [input, languages[k][input]]),
                ),
                grammarOf(k),
              ],
            })),
          ),
          ...(fixed.length > 0 ? [text(`In every language: ${fixed.join('; ')}.`)] : []),
          ...(neverWin.length > 0
            ? [
                heading('Candidates that never win'),
                table(
                  [],
                  neverWin.map(({ input, losers }) => ({
                    cells: [
                      input,
                      {
                        text: losers.map(({ parse }) => parse).join(', '),
                        line: study.spanOf(losers[0])?.line,
                      },
                    ],
                  })),
                ),
              ]
            : []),
          heading(plural(implied.length, 'implication')),
          ...(graph && graph.edges.length <= MOST_EDGES
            ? [
                text(
                  'An arrow says that every language with the one output has the other. Outputs in one box always go together.',
                  'quiet',
                ),
                graphView(graph),
              ]
            : []),
          ...(implied.length > 0
            ? [
                table(
                  ['If', 'Then'],
                  implied
                    .slice(0, 20_000)
                    .map((pair) => ({ cells: pair.map((outcome) => linked(nameOf(outcome), outcome)) })),
                ),
              ]
            : []),
        ];
      },
    };
  },
};

/** Each option's name, with the candidates that tie with it, since they win together. */
function labelsOf({ candidates }: Tableau, winners: readonly Candidate[], listable: boolean): string[] {
  const size = winners[0].violations.length;
  const tied = listable
    ? groupBy(candidates.all(), profileKey)
    : new Map(
        candidates
          .optima([range(size)])
          .map((group) => [profileKey(group.example()), group.shortest(MOST_TIED + 1)]),
      );
  return winners.map((winner) => {
    const parses = [...new Set(tied.get(profileKey(winner))!.map(({ parse }) => parse || '∅'))];
    return (parses.length > MOST_TIED ? [...parses.slice(0, MOST_TIED), '…'] : parses).join(' ~ ');
  });
}

function tOrderGraph(
  outcomes: readonly Outcome[],
  implied: readonly (readonly [Outcome, Outcome])[],
  nameOf: (outcome: Outcome) => string,
): Drawing {
  const numbers = new Map(outcomes.map((outcome, i) => [outcome.join(), i]));
  const pairs = implied.map(([from, to]) => [numbers.get(from.join())!, numbers.get(to.join())!] as const);
  const holds = new Set(pairs.map((pair) => pair.join()));
  const leader = range(outcomes.length);
  for (const [from, to] of pairs) if (holds.has(`${to},${from}`)) leader[from] = Math.min(leader[from], to);
  const boxes = [
    ...groupBy(
      [...new Set(pairs.flat())].sort((a, b) => a - b),
      (i) => leader[i],
    ),
  ];
  const box = new Map(boxes.map(([first], i) => [first, i]));
  const strict = pairs
    .filter(([from, to]) => from !== to && leader[from] === from && leader[to] === to)
    .map(([from, to]) => [box.get(from)!, box.get(to)!] as const);
  return {
    title: 'T-order',
    direction: 'right',
    nodes: boxes.map(([, members]) => ({ lines: members.map((i) => nameOf(outcomes[i])), shape: 'box' })),
    edges: covers(strict, boxes.length).map(([from, to]) => ({ from, to })),
  };
}
