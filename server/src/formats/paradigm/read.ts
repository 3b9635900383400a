import { readAs, replacing, syntax, titleFinding, type Finding } from '../finding';
import { readRows } from '../grids/rows';
import { LIMITS } from '../limits';
import { readSetting, type SettingKey, type Settings } from '../settings';
import { cellsOf, isRule } from '../tableau/pipes';
import { endOf, plural, quoted, slice, startOf, tokenAt, type Token } from '../text';

export const PARADIGM_SETTINGS: readonly SettingKey[] = [
  'constraints',
  'forbid',
  'segments',
  'features',
  'class',
  'define',
  'use',
];

export interface ParadigmFile {
  readonly kind: 'paradigms';
  readonly lines: readonly string[];
  readonly findings: readonly Finding[];
  readonly settings: Settings;
  readonly isPiped: boolean;
  readonly columns: readonly Inflection[];
  readonly rows: readonly Paradigm[];
}

export interface Inflection {
  readonly name: string;
  /** Where the user has fixed them. */
  readonly prefix?: Token;
  readonly suffix?: Token;
}

export interface Paradigm {
  readonly line: number;
  /** The cell for its gloss and its stem, if the table has one. */
  readonly label?: Token;
  readonly gloss: string;
  /** Where the user has fixed it, without its slashes. */
  readonly stem?: Token;
  /** By column: a form, a question, or nothing. */
  readonly cells: readonly (Token | '?' | undefined)[];
}

const GLOSS_HEADING =
  /^(.*\b(gloss(es)?|meanings?|translations?)|english|#|stems?|roots?|words?|lexemes?|nouns?|verbs?|no\.?|)$/i;
const PART_HEADING = /^(stem|root|word|noun|verb)s?$/i;
const NOTE_HEADING = /^(notes?|remarks?|comments?|sources?|pages?|speakers?|id|freq(uency)?|count)$/i;
const GLOSS = /^(\/.*\/\s*)?(['‘’"“„].*['’‘"”“]|\(?\d+[.)]?)?(\s*\/.*\/)?$/;
/** Slashes inside a word or a quotation, as in 'he/she/it', fix nothing. */
const UNDERLYING = /(?<=^|^[^'‘"“„]*\s|['’‘"”“]\s*(?=\/[^/]*\/$))\/([^/]*)\/(?=$|[\s'‘"“„])/d;

/** Reads a `.paradigm` file, be it a pipe table or a saved sheet. */
export function readParadigms(lines: readonly string[]): ParadigmFile {
  const findings: Finding[] = [];
  const settings: Settings = {};
  const body = lines.map((text, line) => {
    const whole = tokenAt(line, 0, text.replace(/[\t,;\s]+$/, ''));
    const isAside =
      /^("?#(?!"?[\t,;])|```)/.test(whole.text) ||
      isRule(text) ||
      readSetting(whole, PARADIGM_SETTINGS, settings, findings);
    return isAside ? '' : text;
  });
  const isPiped = body.find((text) => /[|\t]|\S[,;]\S/.test(text))?.includes('|') ?? false;
  const file = { kind: 'paradigms', lines, findings, settings, isPiped, columns: [], rows: [] } as const;
  const all = (isPiped ? body.map(cellsOf) : sheetRows(body, findings)).filter((cells) =>
    cells.some(({ text }) => text),
  );
  const first = all.findIndex(
    (cells) =>
      cells.filter(({ text }) => text).length > 1 ||
      (isPiped && body[cells[0].span.line].includes('|')) ||
      cells[0].text === '',
  );
  if (first < 0) {
    const message =
      'A paradigm is a table, with a stem a row and an inflection a column. Part its cells with |, tabs or commas.';
    if (all.length > 0) findings.push(syntax(all[0][0].span, `This is a single column. ${message}`));
    return file;
  }
  for (const [title] of all.slice(0, first)) findings.push(titleFinding(title.span));

  const hasHeader = !all[first].some(
    ({ text }) => text === '?' || (text !== '' && /^['‘“„]/.test(text) && GLOSS.test(text)),
  );
  const width = all[first].length;
  const table = all
    .slice(first + Number(hasHeader))
    .flatMap((cells) => evened(cells, width, lines, isPiped, findings));
  const headings = all[first].map((cell) => (hasHeader ? cell : { ...cell, text: '?' }));
  const isAside = ({ text }: Token, c: number): boolean =>
    (GLOSS_HEADING.test(text) && (text !== '' || c === 0) && (c === 0 || !PART_HEADING.test(text))) ||
    table.every((cells) => GLOSS.test(cells[c].text) && (cells[c].text !== '' || text === ''));
  const asides = [...headings.keys()].filter((c) => table.length > 0 && isAside(headings[c], c));
  const notes = [...headings.keys()].filter((c) => NOTE_HEADING.test(headings[c].text));
  for (const c of notes)
    findings.push(readAs(headings[c].span, `The column ${quoted(headings[c].text)} is set aside.`));
  const kept = [...headings.keys()].filter((c) => !asides.includes(c) && !notes.includes(c));
  const rows = table.map((cells): Paradigm => {
    const labels = asides.flatMap((c) => (notes.includes(c) ? [] : [cells[c]]));
    for (const { text, span } of kept.map((c) => cells[c]))
      if (/\S\s*[~,;/]\s*\S/.test(text))
        findings.push(syntax(span, 'A cell holds one form. Give a variant a row of its own.'));
    const gloss = labels
      .map(({ text }) =>
        text
          .replace(UNDERLYING, '')
          .trim()
          .replace(/^['‘’"“„]|['’‘"”“]$/g, ''),
      )
      .filter(Boolean);
    return {
      line: cells[0].span.line,
      label: labels[0],
      gloss: gloss.join(' '),
      stem: labels.map(underlyingIn).find(Boolean),
      cells: kept.map((c) =>
        cells[c].text === '?' ? '?' : /^[-–—]*$/.test(cells[c].text) ? undefined : cells[c],
      ),
    };
  });
  const columns = kept.map((c, i) => inflectionOf(headings[c], hasHeader ? undefined : i, findings));
  const { span } = all[first][0];
  if (rows.length > 0 && asides.length === 0)
    findings.push(
      readAs(span, 'The first column is read as forms. Glosses stand in quotes, or under an empty heading.'),
    );
  for (const { text, span: place } of asides.map((c) => headings[c]))
    if (PART_HEADING.test(text) && table.some((cells) => !GLOSS.test(cells[0].text)))
      findings.push(
        readAs(
          place,
          `The column ${quoted(text)} is read as glosses. If it has forms, give it the name of an inflection.`,
        ),
      );
  if (hasHeader && rows.length > 0 && !isPiped && asides.length === 0)
    findings.push(readAs(span, 'This row is read as the header.'));
  if (rows.length > 0 && columns.length === 1)
    findings.push(
      readAs(
        span,
        'With a single column no stem can be seen to alternate, so only what most forms share is taken for an affix. Add a second inflection.',
      ),
    );
  const count = rows.flatMap(({ cells }) => cells.filter(Boolean)).length;
  if (count > LIMITS.forms || columns.length > LIMITS.inflections) {
    const message = `A table of paradigms has at most ${LIMITS.forms.toLocaleString('en')} forms and ${LIMITS.inflections} columns.`;
    return { ...file, findings: [syntax(startOf(span.line), message)] };
  }
  return { ...file, columns, rows };
}

function sheetRows(lines: readonly string[], findings: Finding[]): Token[][] {
  return readRows(lines, findings).map((row) => Array.from({ length: row.width }, (_, c) => row.at(c)));
}

/** A row with as many cells as the header. Editors drop the tabs at the end of a line, so those may be missing. */
function evened(
  cells: readonly Token[],
  width: number,
  lines: readonly string[],
  isPiped: boolean,
  findings: Finding[],
): Token[][] {
  const { span, text } = tokenAt(cells[0].span.line, 0, lines[cells[0].span.line]);
  const isShort = cells.length < width && (isPiped || !text.includes('\t'));
  if (!isShort && cells.slice(width).every((cell) => !isPiped && cell.text === ''))
    return [Array.from({ length: width }, (_, c) => cells[c] ?? { text: '', span: endOf(span) })];
  const missing = width - cells.length;
  const fixes =
    isPiped && isShort
      ? [
          replacing(
            endOf(span),
            ' |'.repeat(missing + Number(!text.endsWith('|'))),
            `Add ${plural(missing, 'empty cell')} at its end`,
          ),
        ]
      : [];
  findings.push(
    syntax(
      span,
      `This row has ${plural(cells.length, 'cell')}, and the first has ${width}. A form that is not known leaves its cell empty.`,
      ...fixes,
    ),
  );
  return [];
}

function underlyingIn(cell: Token): Token | undefined {
  const bounds = UNDERLYING.exec(cell.text)?.indices![1];
  return bounds && slice(cell, ...bounds);
}

/** A heading may fix its affixes, as in /-a/, /no-/ or /no-…-ti/. */
function inflectionOf(heading: Token, place: number | undefined, findings: Finding[]): Inflection {
  if (place !== undefined) return { name: `column ${place + 1}` };
  const given = underlyingIn(heading);
  if (!given) return { name: heading.text };
  const [, prefix, suffix] = /^(?:([^-]+)-)?(?:…|\.\.\.|_)?(?:-([^-]+))?$/d.exec(given.text)?.indices ?? [];
  if (!prefix && !suffix)
    findings.push(
      syntax(given.span, 'Write an affix with its hyphen: /-a/, /no-/, /no-…-ti/, or /-∅/ for none.'),
    );
  return {
    name: heading.text.replace(UNDERLYING, '').trim(),
    prefix: prefix && slice(given, ...prefix),
    suffix: suffix && slice(given, ...suffix),
  };
}
