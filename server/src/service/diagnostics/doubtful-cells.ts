/** Cells that can be read, but hardly mean what they say. */
import { sum } from '../../engine/lists';
import { readAs, replacing, type Finding } from '../../formats/finding';
import type { Sheet, SheetTable } from '../../formats/sheet/sheet';
import { linesOf } from '../../formats/text';

export function doubtfulCells(sheet: Sheet): Finding[] {
  return [
    ...probabilityColumns(sheet),
    ...overruledWinners(sheet),
    ...thousands(sheet),
    ...loneFatalMarks(sheet),
  ];
}

/** Whatever its heading, a column of fractions that add up to 1 in each tableau is hardly one of violations. */
function probabilityColumns({ tables, constraints }: Sheet): Finding[] {
  const isShares = (c: number, { rows }: SheetTable): boolean =>
    rows.every(({ candidate }) => candidate.violations[c] < 1.02) &&
    Math.abs(sum(rows.map(({ candidate }) => candidate.violations[c])) - 1) < 0.02;
  const hasFractions = (c: number, { rows }: SheetTable): boolean =>
    rows.some(({ candidate }) => !Number.isInteger(candidate.violations[c]));
  return constraints
    .filter(
      (_, c) => tables.every((table) => isShares(c, table)) && tables.some((table) => hasFractions(c, table)),
    )
    .map(({ text, span }) =>
      readAs(
        span,
        `${text} is read as a constraint, although it adds up to 1 as probabilities do. If it holds those, head it “probability”.`,
      ),
    );
}

function overruledWinners({ tables }: Sheet): Finding[] {
  const spans = tables
    .filter(({ columns, written }) => columns.includes('winner') && written.some(({ sign }) => sign))
    .flatMap(({ written }) => written.filter(({ winner, sign }) => winner && !sign).map(({ span }) => span));
  const message = `A frequency above 0 makes a candidate attested, whatever the column of winners says: see ${linesOf(spans)}. To go by that column, remove the frequencies.`;
  return spans.length > 0 ? [readAs(spans[0], message)] : [];
}

/** Among counts in the tens or more, 1.200 is likely twelve hundred. */
function thousands({ tables, lines }: Sheet): Finding[] {
  const counted = tables.flatMap(({ written }) => written.filter(({ frequency }) => frequency));
  if (!counted.some(({ frequency }) => frequency! >= 10 && Number.isInteger(frequency))) return [];
  return counted.flatMap(({ frequency, span }) => {
    const text = frequency!.toFixed(3);
    return frequency! >= 1 && frequency! < 1000 && lines[span.line].split(/[\s|,]+/).includes(text)
      ? [
          readAs(
            span,
            `The frequency ${text} is read as ${frequency}. If the dot groups thousands, leave it out.`,
          ),
        ]
      : [];
  });
}

function loneFatalMarks({ tables, lines, layout }: Sheet): Finding[] {
  return tables
    .flatMap(({ written }) => written.filter(({ span }) => lines[span.line].includes('!')))
    .flatMap(({ span: { line, end } }) => {
      const match = /[|\t,;] ?!(?=\s*(?:[|\t,;]|$))/.exec(lines[line].slice(end));
      if (!match) return [];
      const span = {
        line,
        start: end + match.index + match[0].length - 1,
        end: end + match.index + match[0].length,
      };
      const message = 'A ! with no star before it counts as no violation.';
      return [readAs(span, message, ...(layout === 'pipes' ? [replacing(span, '*!')] : []))];
    });
}
