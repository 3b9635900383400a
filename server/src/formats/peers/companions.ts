import type { Restriction } from '../../engine/ot/model';
import type { ConstraintIndex } from '../constraint-index';
import { syntax, type Finding } from '../finding';
import { readNumber } from '../notation/numbers';
import { startOf, type Token } from '../text';
import { readGrid } from '../grids/rows';

/** OTSoft's a priori table, added to some restrictions. Any filled cell says that its row dominates its column. */
export function withApriori(
  known: readonly Restriction[],
  lines: readonly string[],
  index: ConstraintIndex,
  findings: Finding[],
): Restriction[] {
  const grid = readGrid(lines, findings).map((row) => row.tokens());
  const [header, ...rows] = grid.slice(
    Math.max(
      0,
      grid.findIndex(([corner]) => corner.text === ''),
    ),
  );
  if (header?.[0].text !== '') {
    findings.push(
      syntax(startOf(0), 'An a priori table starts with an empty cell and the constraints’ names.'),
    );
    return [];
  }
  index.list(header.slice(1), findings);
  const chains = rows.flatMap((row) =>
    row.flatMap((cell, i) =>
      i > 0 && cell.text !== '' ? [[[row[0]], [{ text: header[i]?.text ?? '', span: cell.span }]]] : [],
    ),
  );
  const named = (c: number): Token[] => [{ text: index.names[c], span: startOf(0) }];
  return index.restrictions([...known.map((pair) => pair.map(named)), ...chains], findings);
}

/** The rows of a prior file: a constraint, μ, and a spread whose meaning the file cannot tell. */
export function readPriors(
  lines: readonly string[],
  index: ConstraintIndex,
  findings: Finding[],
): Map<number, { mean: number; spread: number }> {
  const rows = readGrid(lines, findings).filter(
    (row, i) =>
      i > 0 || typeof readNumber(row.at(1).text) === 'number' || index.find(row.texts[0]) !== undefined,
  );
  index.list(
    rows.map((row) => row.at(0)),
    findings,
  );
  const priors = new Map<number, { mean: number; spread: number }>();
  for (const row of rows) {
    const [mean, spread] = [1, 2].map((column) => readNumber(row.at(column).text));
    if (typeof mean === 'number' && typeof spread === 'number' && spread > 0 && row.length === 3)
      priors.set(index.find(row.texts[0]) ?? -1, { mean, spread });
    else findings.push(syntax(row.at(0).span, 'A prior is a constraint, its mean, and a spread above zero.'));
  }
  return priors;
}
