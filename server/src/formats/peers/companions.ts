import type { Restriction } from '../../engine/ot/model';
import type { ConstraintIndex } from '../constraint-index';
import { syntax, titleFinding, type Finding } from '../finding';
import { readRows } from '../grids/rows';
import { isWeight, readNumber } from '../notation/numbers';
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

const PRIOR_HEADINGS = [/^(constraint|name)s?$/i, /^(mu|μ|mean)$/i, /^(sigma|σ|sd|var|spread)/i];

/** The rows of a prior file: a constraint, μ, and a spread whose meaning the file cannot tell. */
export function readPriors(
  lines: readonly string[],
  index: ConstraintIndex,
  findings: Finding[],
): Map<number, { mean: number; spread: number }> {
  const all = readRows(lines, findings);
  const first = Math.max(
    0,
    all.findIndex(
      (row) => row.length > 1 && (row.texts.some(isWeight) || index.find(row.text(0)) !== undefined),
    ),
  );
  const header = all[first - 1]?.length >= 3 ? all[first - 1] : undefined;
  for (const row of all.slice(0, header ? first - 1 : first)) findings.push(titleFinding(row.first.span));
  const headed = PRIOR_HEADINGS.map((heading) => header?.texts.findIndex((text) => heading.test(text)) ?? -1);
  const isHeaded = !headed.includes(-1);
  const [name, ...numbers] = isHeaded ? headed : [0, 1, 2];
  const rows = all.slice(first);
  index.list(
    rows.map((row) => row.at(name)),
    findings,
  );
  const priors = new Map<number, { mean: number; spread: number }>();
  for (const row of rows) {
    const [mean, spread] = numbers.map((column) => readNumber(row.text(column)));
    const hasItsCells = isHeaded || row.length === 3;
    if (hasItsCells && typeof mean === 'number' && typeof spread === 'number' && spread > 0)
      priors.set(index.find(row.text(name)) ?? -1, { mean, spread });
    else findings.push(syntax(row.first.span, 'A prior is a constraint, its mean, and a spread above zero.'));
  }
  return priors;
}
