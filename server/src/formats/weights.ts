import { fromValues, type Hierarchy } from '../engine/ot/hierarchy';
import type { ConstraintIndex } from './constraint-index';
import { syntax, type Finding } from './finding';
import { scanNames, writeName } from './notation/names';
import { readNumber } from './notation/numbers';
import type { Token } from './text';

/** Reads `A = 2, B = 1.5`. */
export function readWeights(source: Token, findings: Finding[]): { name: Token; weight: number }[] {
  const pieces = scanNames(source, findings);
  const entries: { name: Token; weight: number }[] = [];
  for (let at = 0; at < pieces.length; at += 4) {
    const [name, equals, number, comma] = pieces.slice(at, at + 4);
    const weight = number && readNumber(number.text);
    if (
      !name.isName ||
      equals?.text !== '=' ||
      typeof weight !== 'number' ||
      Math.abs(weight) > 1e12 ||
      (comma && !/^[,;]$/.test(comma.text))
    ) {
      findings.push(syntax(name.span, 'Write the weights as: Onset = 2, Max = 1.5'));
      break;
    }
    entries.push({ name, weight });
  }
  return entries;
}

/** A constraint that the list leaves out has the weight 0. */
export function resolveWeights(source: Token, index: ConstraintIndex, findings: Finding[]): Hierarchy {
  const entries = readWeights(source, findings);
  index.list(
    entries.map(({ name }) => name),
    findings,
  );
  return fromValues(
    index.names.map((_, c) => entries.find(({ name }) => index.find(name.text) === c)?.weight ?? 0),
    'weights',
  );
}

export function writeWeights(weights: readonly number[], names: readonly string[]): string {
  return names.map((name, c) => `${writeName(name)} = ${Number(weights[c].toPrecision(10))}`).join(', ');
}
