import type { Restriction } from '../../engine/ot/model';
import type { ConstraintIndex } from '../constraint-index';
import { syntax, titleFinding, type Finding } from '../finding';
import { readRows, Row } from '../grids/rows';
import { readNumber } from '../notation/numbers';
import { startOf, type Token } from '../text';

/** OTSoft's a priori table, added to some restrictions. Any filled cell says that its row dominates its column. */
export function withApriori(
  known: readonly Restriction[],
  lines: readonly string[],
  index: ConstraintIndex,
  findings: Finding[],
): Restriction[] {
  const grid = readRows(lines, findings).map((row) => row.tokens());
  const first = Math.max(
    0,
    grid.findIndex(([corner]) => corner.text === ''),
  );
  const [header, ...rows] = grid.slice(first);
  for (const [{ span }] of grid.slice(0, first)) findings.push(titleFinding(span));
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
  const all = readRows(lines, findings);
  const isPrior = (row: Row): boolean =>
    typeof readNumber(row.text(1)) === 'number' || index.find(row.text(0)) !== undefined;
  const first = Math.max(0, all.findIndex(isPrior));
  const rows = all.slice(first);
  // The row right above is the header, if it is as wide.
  for (const row of all.slice(0, all[first - 1]?.length === 3 ? first - 1 : first))
    findings.push(titleFinding(row.first.span));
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
