import * as z from 'zod';
import { range } from '../../engine/lists';
import {
  fusionalReduction,
  informative,
  isNeeded,
  necessaryPairs,
  proofOf,
  type Argument,
} from '../../engine/ot/basis';
import { conflictUnder } from '../../engine/ot/conflict';
import { restrictionRows, type Erc, type Row } from '../../engine/ot/erc';
import { fromStrata } from '../../engine/ot/hierarchy';
import type { Restriction } from '../../engine/ot/model';
import { rcd } from '../../engine/ot/rcd';
import { comparativeRows, hasHiddenStructure } from '../../engine/ot/rows';
import { Refusal } from '../../engine/refusal';
import { readAs, type Finding } from '../../formats/finding';
import { readChains } from '../../formats/notation/names';
import { plural, tokenAt } from '../../formats/text';
import type { Block } from '../../protocol';
import { Question, type Analysis, type Result } from '../contract/analysis';
import { type Study } from '../study/study';
import { heading, LEARN, ranking, table, text } from '../views/blocks';
import { AS_DOT, dotOf, graphView, MOST_EDGES, type Drawing } from '../views/graph';
import { covers } from '../views/order-graph';
import { condition, namedStrata, some } from '../wording';
import { option, CONSTRAINTS } from '../contract/options';
import { studyOf } from '../study/load';
import { varies } from '../study/variation';
import { lineOfRow, rowName, explainConflict } from '../views/rows';

const options = z.object({
  basis: option(
    z.enum(['skeletal', 'informative']).default('skeletal'),
    'Basis',
    'the basis to show: without what follows by transitivity, or the most informative',
  ),
  must: option(
    z.string().optional(),
    'Must A >> B?',
    'ask whether one constraint must outrank another, as in "A >> B"',
  ),
  constraints: CONSTRAINTS,
});

export const rankingArguments: Analysis<typeof options> = {
  id: 'arguments',
  summary: 'find the ranking arguments, and the rankings that every fitting grammar has',
  command: 'Show the Ranking Arguments',
  prominent: ['tableaux'],
  kinds: ['tableaux', 'words'],
  writes: AS_DOT,
  question: 'grammar',
  options,
  fields: () => ['basis', 'must'],
  run({ sources }, settings) {
    const study = studyOf(sources, settings);
    const { constraints: names, restrictions } = study.problem;
    const size = names.length;
    const varying = study.entries.filter(varies);
    const left = new Set(varying.flatMap((entry) => entry.data));
    const data = study.problem.data.filter((datum) => !left.has(datum));
    if (data.length === 0)
      throw new Refusal(`${sources.main.name}:1: Ranking arguments need tableaux with one winner each.`);
    if (data.some(hasHiddenStructure))
      throw new Question(
        `${sources.main.name}: Ranking arguments need each winner’s structure, and here some is hidden.`,
        [LEARN],
      );
    const pairs = comparativeRows({ ...study.problem, data });
    const all: Row[] = [...pairs, ...restrictionRows(restrictions)];
    const leftOut = varying.map(({ text: input, span }) =>
      readAs(span, `${input} is left out, since its winners vary.`),
    );
    const conflict = conflictUnder(restrictions, pairs, size);
    if (conflict) return { ...noRanking(conflict, study), leftOut };

    const rows = informative(all);
    const basis = fusionalReduction(rows, size).sort((a, b) => b.entailed.length - a.entailed.length);
    const necessary = necessaryPairs(basis, size);
    const needed = range(size).filter((c) => isNeeded([c], pairs, size));
    const spare = range(size).filter((c) => !needed.includes(c));
    const allAtOnce = !isNeeded(spare, pairs, size);
    const answer = settings.must ? ask(settings.must, rows, study) : undefined;
    const hasse = hasseDiagram(basis, necessary, names);
    const letters = (w: readonly number[], l: readonly number[]): object =>
      Object.fromEntries([...w.map((c) => [names[c], 'W']), ...l.map((c) => [names[c], 'L'])]) as object;
    const named = (constraints: readonly number[]): string[] => constraints.map((c) => names[c]);
    const argued = (argument: Argument<Row>): Erc =>
      settings.basis === 'skeletal' ? argument : { w: argument.w, l: argument.entailed };
    const proofFor = (argument: Argument<Row>): Row[] => [
      ...new Set(argued(argument).l.flatMap((c) => argument.proof(c))),
    ];
    return {
      title: 'Ranking arguments',
      leftOut,
      output: () => dotOf(hasse),
      json: () => ({
        consistent: varying.length > 0 ? null : true,
        basis: basis.map(({ w, l }) => letters(w, l)),
        mostInformative: basis.map(({ w, entailed }) => letters(w, entailed)),
        proofs: basis.map((argument) =>
          proofFor(argument).flatMap((row) => (row.datum ? [lineOfRow(row, study)! + 1] : [])),
        ),
        necessary: necessary.map(named),
        needed: named(needed),
        unneeded: named(spare),
        unneededTogether: allAtOnce,
        leftOut: varying.map((entry) => entry.text),
        must: answer?.json,
      }),
      blocks: () => [
        ...(answer?.blocks ?? []),
        text(
          basis.length > 0
            ? `A ranking fits if and only if it meets ${basis.length > 1 ? `these ${basis.length} conditions` : 'this condition'}.`
            : 'Every ranking fits.',
          'good',
        ),
        table(
          ['Argument', 'Proved by'],
          basis.flatMap((argument) =>
            proofFor(argument).map((row, i) => ({
              cells: [
                i === 0 ? condition(argued(argument), names, Infinity) : '',
                { text: `${i === 0 ? '' : 'and '}${rowName(row, study)}`, line: lineOfRow(row, study) },
              ],
            })),
          ),
        ),
        ...(hasse.edges.length > MOST_EDGES
          ? [
              text(
                `The Hasse diagram has ${plural(hasse.edges.length, 'line')}, too many to draw here. On the command line, -o writes it as DOT.`,
                'quiet',
              ),
            ]
          : hasse.edges.length > 0
            ? [graphView(hasse)]
            : []),
        heading('Which constraints are needed'),
        text(`Needed: ${some(named(needed), 'and', Infinity) || 'none'}.`),
        ...(spare.length > 0
          ? [
              text(
                `The winners still win without ${some(named(spare), 'or', Infinity)}${spare.length < 2 ? '' : allAtOnce ? ', even without all of these at once' : ', but not without all of these at once'}.`,
              ),
            ]
          : []),
      ],
    };
  },
};

function noRanking(conflict: readonly Row[], study: Study): Result {
  const reason = `No ranking fits, so there is nothing to argue: ${explainConflict(conflict, study)}.`;
  return {
    title: 'Ranking arguments',
    output() {
      throw new Refusal(reason);
    },
    json: () => ({
      consistent: false,
      basis: [],
      necessary: [],
      conflict: conflict.flatMap((row) => (row.datum ? [lineOfRow(row, study)! + 1] : [])),
    }),
    blocks: () => [
      text(reason, 'bad'),
      table(
        [],
        conflict.map((row) => ({ line: lineOfRow(row, study), cells: [rowName(row, study)] })),
      ),
    ],
  };
}

/** “Must A outrank B?”: the rows that prove it, or a ranking that fits and has them the other way. */
function ask(question: string, rows: readonly Row[], study: Study): { json: object; blocks: Block[] } {
  const names = study.problem.constraints;
  const findings: Finding[] = [];
  const [pair, ...more] = study.index.restrictions(readChains(tokenAt(0, 0, question), findings), findings);
  if (findings.length > 0 || !pair || more.length > 0)
    throw new Refusal(
      `--must takes two constraints, as in "A >> B". ${findings.find(({ code }) => code === 'unknown-constraint')?.message ?? ''}`.trim(),
    );
  const [higher, lower] = pair;
  const proof = proofOf({ w: [higher], l: [lower] }, rows, names.length);
  if (proof) {
    const steps = proof.map((row) => ({
      line: lineOfRow(row, study),
      cells: [rowName(row, study), condition(row, names)],
    }));
    return {
      json: { holds: true, proof: steps.flatMap(({ line }) => (line === undefined ? [] : [line + 1])) },
      blocks: [
        text(
          `Yes, ${names[higher]} must outrank ${names[lower]}. No ranking with them the other way fits these rows:`,
          'good',
        ),
        table(['Row', 'Needs'], steps),
      ],
    };
  }
  const { strata } = rcd([...rows, { w: [lower], l: [higher] }], names.length);
  return {
    json: { holds: false, strata: namedStrata(strata, names) },
    blocks: [
      text(`No, ${names[higher]} need not outrank ${names[lower]}. This ranking fits too:`, 'warning'),
      ranking(fromStrata(strata, names.length, 'any-order'), names),
    ],
  };
}

/** Solid arrows hold in every fitting ranking. An either-or argument goes through an “or”, with dashed lines. */
function hasseDiagram(
  basis: readonly Erc[],
  necessary: readonly Restriction[],
  names: readonly string[],
): Drawing {
  const involved = [...new Set(basis.flatMap(({ w, l }) => [...w, ...l]))].sort((a, b) => a - b);
  const nodes = involved.map((c): Drawing['nodes'][number] => ({ lines: [names[c]], shape: 'box' }));
  const edges = covers(necessary, names.length).map(([higher, lower]): Drawing['edges'][number] => ({
    from: involved.indexOf(higher),
    to: involved.indexOf(lower),
  }));
  for (const { w, l } of basis.filter((argument) => argument.w.length > 1)) {
    const or = nodes.push({ lines: ['or'], shape: 'round', lit: true }) - 1;
    edges.push(
      ...w.map((c) => ({ from: involved.indexOf(c), to: or, dashed: true })),
      ...l.map((c) => ({ from: or, to: involved.indexOf(c), dashed: true })),
    );
  }
  return { title: 'Hasse diagram', nodes, edges };
}
