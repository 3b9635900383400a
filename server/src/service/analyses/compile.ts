import * as z from 'zod';
import {
  compileHierarchy,
  refuseAmbiguousGen,
  type Compilation,
  type Method,
} from '../../engine/compile/compile';
import { Judge, MAX_PRECISION, type Exactness } from '../../engine/compile/exactness';
import { Effort } from '../../engine/effort';
import { Lookup } from '../../engine/fst/lookup';
import { countArcs, TooLarge } from '../../engine/fst/machine';
import { apply, outputsOf, shortestStrings } from '../../engine/fst/strings';
import { range } from '../../engine/lists';
import { Refusal } from '../../engine/refusal';
import { writeAtt } from '../../formats/fsot/att';
import { writeFoma } from '../../formats/fsot/foma';
import { plural, splitLines } from '../../formats/text';
import type { Block, NewFile } from '../../protocol';
import {
  effortOption,
  option,
  Question,
  rare,
  wholeNumber,
  type Analysis,
  type FieldSpec,
} from '../analysis';
import { grammarStudy, refuseUnlessSummed, type GrammarStudy } from '../grammar-study';
import { compiled } from '../grammars';
import { documentOf, givenSource, stemOf, type Source, type Sources } from '../sources';
import { actions, LEARN, ranking, text } from '../views/blocks';
import { machineBlocks } from '../views/machine';
import { namedStrata, some } from '../wording';

/** The bound where none is given and none up to `MAX_LEAST_BOUND` is exact. */
export const DEFAULT_BOUND = 5;
const MAX_LEAST_BOUND = 5;
const MOST_OUTPUTS = 1000;

export const HIERARCHY = option(
  z.string().optional(),
  'Hierarchy',
  'a hierarchy file (default: the one that the file names or states)',
  'ot-hierarchy',
);
/** While its box is empty, it shows what the file itself gives. */
export function hierarchyField({ main }: Sources): FieldSpec {
  const { hierarchy, weights, ranking } = documentOf(main).settings;
  const line = main.format === 'ot-tableau' && (weights ?? ranking);
  return { key: 'hierarchy', placeholder: line ? `the ${line.key.text} line` : hierarchy?.value.text };
}
export const PRECISION = option(
  wholeNumber(0, 10).optional(),
  'Precision',
  'how often matching may move the marks',
);
export const BOUND = option(
  wholeNumber(0, 50).optional(),
  'Bound',
  'how far counting, and gradient alignment, count',
);

const options = z.object({
  hierarchy: HIERARCHY,
  evaluator: option(
    z.enum(['matching', 'counting']).default('matching'),
    'Evaluator',
    'how worse candidates are filtered out',
  ),
  precision: PRECISION,
  bound: BOUND,
  format: option(
    z.enum(['att', 'foma']).default('att'),
    'Format',
    'what -o writes: AT&T text or a foma script',
  ),
  input: option(z.string().optional(), 'Try an input', 'an input to look up in the transducer'),
  apply: option(
    z.string().optional(),
    'Inputs',
    'a file of inputs, one a line, to look up in the transducer',
    'ot-data',
  ),
  effort: effortOption(30),
});

export const compile: Analysis<typeof options> = {
  id: 'compile',
  summary: 'build one transducer for a ranked grammar, and decide whether it is exact',
  command: 'Compile to One Transducer',
  kinds: ['grammar', 'words'],
  defaultsToStress: true,
  writes: { option: 'format', endings: { att: ['att'], foma: ['foma', 'xfst', 'script'] } },
  question: 'machines',
  options,
  fields({ evaluator, hierarchy: path }, sources) {
    const { grammar, hierarchy } = grammarStudy(sources, path);
    const gradient = hierarchy?.strata.flat().some((c) => grammar.constraints[c].edge);
    return [
      hierarchyField(sources),
      'evaluator',
      ...(evaluator === 'matching' ? [{ key: 'precision', placeholder: 'least' }] : []),
      rare('bound', evaluator === 'counting' || gradient),
      'input',
      ...['format', 'apply', 'effort'].map((key) => rare(key)),
    ];
  },
  run({ sources, progress, visual }, settings) {
    const study = grammarStudy(sources, settings.hierarchy);
    const { grammar, hierarchy } = study;
    if (!hierarchy)
      throw new Question(
        `${sources.main.name}: Compiling needs a hierarchy file. Name one in --hierarchy.`,
        sources.main.format === 'ot-data' ? [LEARN] : [],
      );
    const { evaluator } = settings;
    refuseUnlessSummed(hierarchy, evaluator);
    refuseAmbiguousGen(grammar, settings);

    const names = grammar.constraints.map(({ name }) => name);
    const parameter = evaluator === 'matching' ? 'precision' : 'bound';
    const judge = new Judge(grammar, hierarchy.strata);
    const tried = new Map<number, Compilation & Exactness & { method: Method }>();
    const attempt = (value: number): Compilation & Exactness & { method: Method } => {
      if (!tried.has(value)) {
        progress(tried.size / (MAX_LEAST_BOUND + 2));
        const method = {
          evaluator,
          precision: 0,
          bound: settings.bound ?? DEFAULT_BOUND,
          [parameter]: value,
        };
        const compilation = compileHierarchy(grammar, hierarchy.strata, method);
        tried.set(value, {
          ...compilation,
          ...judge.judge(compilation, new Effort(settings.effort * 1e6)),
          method,
        });
      }
      return tried.get(value)!;
    };
    const given = settings[parameter];
    const limit = Math.max(given ?? 0, evaluator === 'matching' ? MAX_PRECISION : MAX_LEAST_BOUND);
    if (given !== undefined) attempt(given);
    const least = leastExact(limit, evaluator === 'counting', (value) => attempt(value).exact === true);
    const result = attempt(given ?? least ?? (evaluator === 'matching' ? 0 : DEFAULT_BOUND));
    const { fst, method } = result;
    const counterexample = result.exact === false ? result.counterexample.join('') : null;
    const unvouched = result.exact === null ? hierarchy.strata[result.stratum].map((c) => names[c]) : null;
    const script = (): string =>
      writeFoma(study.file, grammar, compiled(study.file).machines, {
        strata: namedStrata(hierarchy.strata, names),
        method,
      });
    const inputs = [
      ...(settings.input === undefined ? [] : [{ input: settings.input, place: '--input' }]),
      ...(settings.apply ? inputsIn(givenSource(sources, settings.apply)) : []),
    ];
    const lookups = settings.apply || inputs.length > 0 ? lookUp(inputs, study, new Lookup(fst)) : undefined;

    const verdict = (): Block => {
      if (result.exact === true) return text('It is exact: every input gets just its true winners.', 'good');
      if (result.exact === null)
        return text(
          `It is open whether it is exact. No wrong input was found, but the stratum ${some(unvouched!)} cannot be vouched for.`,
          'warning',
        );
      const [gives, right] = [
        apply(fst, result.counterexample),
        outputsOf(judge.winners(result.counterexample)),
      ];
      const spell = (winners: typeof fst): string =>
        some(shortestStrings(winners, 4).map((symbols) => symbols.join('') || '∅'));
      return text(
        `It is not exact. ${result.shortest ? 'A shortest' : 'One'} input that comes out wrong is /${counterexample}/: it gives ${spell(gives)}, where the winner is ${spell(right)}.`,
        'bad',
      );
    };
    const file = (extension: string, content: string): NewFile[] => [
      { name: `${stemOf(sources.main.name)}-${evaluator}.${extension}`, text: content },
    ];
    const gradient = hierarchy.strata.flat().some((c) => grammar.constraints[c].edge);
    return {
      title: 'One transducer',
      output: () => (settings.format === 'foma' ? script() : writeAtt(fst)),
      json: () => ({
        states: fst.arcs.length,
        arcs: countArcs(fst),
        exact: result.exact,
        counterexample,
        ...(result.exact === false && { shortest: result.shortest }),
        unvouched,
        ...method,
        leastExact: least ?? null,
        lookups,
      }),
      blocks: () => [
        text(
          `By ${evaluator} at ${parameter} ${method[parameter]}: ${plural(fst.arcs.length, 'state')} and ${plural(countArcs(fst), 'arc')}.`,
        ),
        verdict(),
        text(
          least === undefined
            ? `No ${parameter} up to ${limit} was found to be exact.`
            : `The least ${parameter} that is exact is ${least}.`,
        ),
        ranking(hierarchy, names),
        ...(lookups
          ? [
              text(
                lookups
                  .map(
                    ({ input, outputs, truncated }) =>
                      `${input} → ${outputs.join('; ')}${truncated ? '; …' : ''}`,
                  )
                  .join('\n'),
              ),
            ]
          : []),
        ...(visual
          ? [
              actions(
                { kind: 'files', title: 'Save as AT&T text', files: file('att', writeAtt(fst)) },
                ...(gradient
                  ? []
                  : [
                      {
                        kind: 'files',
                        title: 'Save as a foma script',
                        files: file('foma', script()),
                      } as const,
                    ]),
              ),
              ...machineBlocks('The transducer', fst),
            ]
          : []),
      ],
    };
  },
};

/** Counting is tried at its limit first: if even that is wrong, the lower bounds are not worth building. */
function leastExact(
  limit: number,
  limitFirst: boolean,
  isExact: (value: number) => boolean,
): number | undefined {
  try {
    return limitFirst && !isExact(limit) ? undefined : range(limit + 1).find(isExact);
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

/** An input, and where a message should say that it stands. */
interface Asked {
  readonly input: string;
  readonly place: string;
}

function inputsIn({ name, text: content }: Source): Asked[] {
  return splitLines(content).flatMap((input, line) =>
    input.trim() ? [{ input, place: `${name}:${line + 1}` }] : [],
  );
}

function lookUp(
  inputs: readonly Asked[],
  { evaluator }: GrammarStudy,
  lookup: Lookup,
): { input: string; outputs: string[]; truncated?: true }[] {
  return inputs.map(({ input, place }) => {
    const symbols = evaluator.symbolsOf(evaluator.inputOf(input));
    if (typeof symbols === 'string') throw new Refusal(`${place}: ${symbols}`);
    const outputs = lookup.outputs(symbols, MOST_OUTPUTS + 1);
    return outputs.length > MOST_OUTPUTS
      ? { input, outputs: outputs.slice(0, -1), truncated: true }
      : { input, outputs };
  });
}
