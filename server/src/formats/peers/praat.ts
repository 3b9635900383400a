import { fromValues, type Hierarchy } from '../../engine/ot/hierarchy';
import { ConstraintIndex } from '../constraint-index';
import { readAs, syntax, type Finding } from '../finding';
import { LIMITS } from '../limits';
import { EMPTY_FORM } from '../notation/forms';
import { isWeight } from '../notation/numbers';
import { emptySheet, SheetBuilder } from '../sheet/builder';
import { cellsFrom, type Sheet } from '../sheet/sheet';
import { listed, startOf, type Token } from '../text';
import { writeWeights } from '../weights';
import { withPairs, type PairWeight } from './praat-pairs';
import { PraatText } from './praat-text';

/** How each of Praat's decision strategies turns a ranking value into a weight. OptimalityTheory has no weights. */
const STRATEGIES = new Map<string, ((value: number, highest: number) => number) | undefined>([
  ['OptimalityTheory', undefined],
  ['HarmonicGrammar', (value) => value],
  ['MaximumEntropy', (value) => value],
  ['LinearOT', (value) => Math.max(value, 0)],
  ['PositiveHG', (value) => Math.max(value, 1)],
  ['ExponentialHG', exponential],
  ['ExponentialMaximumEntropy', exponential],
]);

/** Praat's usual value of 100 would be a weight of 10⁴³. Scaling all the weights down picks the same winners. */
function exponential(value: number, highest: number): number {
  return Math.exp(value - Math.max(0, highest - Math.floor(Math.log(LIMITS.weight))));
}

interface PraatConstraint {
  readonly name: Token;
  /** The name as it is written, with Praat's styles and trigraphs. */
  readonly written: string;
  readonly value: number;
  readonly disharmony: number;
}

/** Reads an OTGrammar, or a Collection that holds one, perhaps with its distribution. */
export function readOtGrammar(lines: readonly string[]): Sheet {
  const text = new PraatText(lines);
  const findings: Finding[] = [];
  const sheets: Sheet[] = [];
  const distributions: PairWeight[][] = [];
  const OTGrammar = (kind: Token): void => {
    if (sheets.length > 0) findings.push(notTheFirst(kind));
    sheets.push(grammarIn(text, Number(kind.text.split(' ')[1] ?? 0), lines));
  };
  text.objects({ OTGrammar, ...distributionReaders(text, distributions, findings) }, findings);
  if (text.fault) return emptySheet(lines, 'Praat', [text.fault]);
  if (sheets.length === 0)
    return emptySheet(lines, 'Praat', [
      syntax(
        startOf(0),
        'This is no OTGrammar. Open the OTGrammar, and keep its PairDistribution beside it under the same name. On the command line, --pairs names another.',
      ),
    ]);
  const sheet = distributions.length > 0 ? withPairs(sheets[0], distributions[0], findings) : sheets[0];
  return { ...sheet, findings: [...sheet.findings, ...findings, ...text.faults()] };
}

function grammarIn(text: PraatText, version: number, lines: readonly string[]): Sheet {
  const findings: Finding[] = [];
  const builder = new SheetBuilder(lines, findings);
  const strategy = version >= 1 ? text.take('word', 'a decision strategy') : undefined;
  if (version >= 2) text.take('number', 'the leak');
  const number = (what: string): number => {
    const { text: digits, span } = text.take('number', what);
    if (!isWeight(digits)) findings.push(syntax(span, `Praat expects ${what} here, within ±10¹².`));
    return isWeight(digits) ? Number(digits) : 0;
  };
  const constraints = text.many('constraints', (): PraatConstraint => {
    const written = text.next?.text ?? '';
    const read = {
      name: text.name('a constraint’s name'),
      written,
      value: number('a ranking value'),
      disharmony: number('a disharmony'),
    };
    if (version >= 2) text.take('number', 'a plasticity');
    return read;
  });
  const columns = builder.columns(['candidate', ...constraints.map(({ name }) => name)]);
  const constraint = (): Token[] => {
    const { text: place, span } = text.take('number', 'a constraint’s number');
    return [{ text: constraints[Number(place) - 1]?.name.text ?? `number ${place}`, span }];
  };
  const fixed = text.many('fixed rankings', () => [constraint(), constraint()]);
  text.many('tableaux', () => {
    const input = text.name('an input');
    const candidates = text.many('candidates', () => {
      const name = text.name('a candidate');
      return [
        { ...name, text: name.text || EMPTY_FORM },
        ...constraints.map(() => text.take('number', 'a count of violations')),
      ];
    });
    const rows =
      columns && candidates.map((cells) => builder.row(cellsFrom(cells), columns, { plainNames: true }));
    if (rows) builder.add({ input, columns, rows, lastLine: (candidates.at(-1)?.[0] ?? input).span.line });
  });
  const sheet = builder.finish('Praat');
  if (sheet.tables.length === 0) return sheet;
  const index = new ConstraintIndex(sheet.constraints.map((name) => name.text));
  return {
    ...sheet,
    abbreviations: constraints.map(({ written }) => written),
    restrictions: index.restrictions(fixed, findings),
    values: valuesOf(constraints, strategy, findings),
  };
}

function valuesOf(
  constraints: readonly PraatConstraint[],
  strategy: Token | undefined,
  findings: Finding[],
): Hierarchy {
  const known = [...STRATEGIES.keys()];
  const name = strategy
    ? known.find((each) => `<${each}>`.toLowerCase() === strategy.text.toLowerCase())
    : known[0];
  if (!name) findings.push(syntax(strategy!.span, `Praat’s decision strategies are ${listed(known)}.`));
  const weigh = STRATEGIES.get(name ?? '');
  const values = constraints.map(({ value }) => value);
  const noisy = constraints.find(({ value, disharmony }) => value !== disharmony);
  if (noisy)
    findings.push(
      readAs(
        noisy.name.span,
        'The ranking values are used. The disharmonies beside them hold the noise of one evaluation, and are set aside.',
      ),
    );
  const weights = weigh && values.map((value) => weigh(value, Math.max(...values)));
  if (weights?.some((weight, c) => weight !== values[c])) {
    const names = constraints.map((each) => each.name.text);
    const message = `Under ${name}, the ranking values stand for the weights ${writeWeights(weights, names)}.`;
    findings.push(readAs(strategy!.span, message));
  }
  return weights ? fromValues(weights, 'weights') : fromValues(values, 'sum');
}

function notTheFirst({ text, span }: Token): Finding {
  return readAs(span, `Only the first of its kind is read, and not this ${text}.`);
}

function distributionReaders(
  text: PraatText,
  found: PairWeight[][],
  findings: Finding[],
): Record<string, (kind: Token) => void> {
  const reader = (read: typeof pairsIn) => (kind: Token) => {
    if (found.push(read(text)) > 1) findings.push(notTheFirst(kind));
  };
  return { PairDistribution: reader(pairsIn), Distributions: reader(outputsIn) };
}

/** Reads a PairDistribution or a Distributions, alone or in a Collection. */
export function readPairs(lines: readonly string[], findings: Finding[]): PairWeight[] {
  const text = new PraatText(lines);
  const found: PairWeight[][] = [];
  // The Hidden Structure Suite does not quote the class.
  text.objects(distributionReaders(text, found, findings), findings, 'PairDistribution');
  if (found.length > 0 || text.fault) findings.push(...text.faults());
  else findings.push(syntax(startOf(0), 'This is no PairDistribution and no Distributions.'));
  return text.fault ? [] : (found[0] ?? []);
}

function outputsIn(text: PraatText): PairWeight[] {
  const columns = text.many('columns', () => text.take('string', 'a column’s label'));
  if (columns.length !== 1)
    text.fault ??= syntax(
      startOf(0),
      'This file has several distributions. In Praat, extract the one column to learn from.',
    );
  return text.many('rows', () => ({
    output: text.name('a form'),
    weight: text.take('number', 'a weight'),
  }));
}

function pairsIn(text: PraatText): PairWeight[] {
  return text.many('pairs', () => {
    const pair = {
      input: text.name('an input'),
      output: text.name('an output'),
      weight: text.take('number', 'a weight'),
    };
    // The Hidden Structure Suite adds columns of its own.
    while (text.next?.kind === 'number' && text.next.span.line === pair.weight.span.line)
      text.take('number', '');
    return pair;
  });
}
