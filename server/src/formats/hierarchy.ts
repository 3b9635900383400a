import { fromStrata, TIE_RULES, strataOf, type Hierarchy, type TieRule } from '../engine/ot/hierarchy';
import type { ConstraintIndex } from './constraint-index';
import { replacing, syntax, titleFinding, type Finding } from './finding';
import { LIMITS, overLimit } from './limits';
import {
  OUTRANKS,
  readStrata,
  scanNames,
  unquoted,
  withoutRepeatedNames,
  writeName,
  writeStrata,
} from './notation/names';
import { ambiguousNumber, readNumber, readWeight } from './notation/numbers';
import { nearest } from './notation/similar';
import { readSetting, type SettingKey, type Settings } from './settings';
import { listed, slice, startOf, tokenAt, type Token } from './text';

export const HIERARCHY_SETTINGS: readonly SettingKey[] = ['reading'];

export interface HierarchyFile {
  readonly kind: 'hierarchy';
  readonly lines: readonly string[];
  readonly findings: readonly Finding[];
  readonly settings: Settings;
  readonly spelling: 'hinit' | 'operators' | 'values' | 'chain';
  readonly reading: TieRule;
  readonly strata: readonly (readonly Token[])[];
  /** The value of each stratum, where the file gives values. */
  readonly values?: readonly number[];
}

type Body = Pick<HierarchyFile, 'spelling' | 'strata' | 'values'>;

const opensStratum = ({ text }: Token): boolean => text.startsWith('#') && text.endsWith('#');
const isComment = ({ text }: Token): boolean => text.startsWith('#');
const isReading = ({ text }: Token): boolean => /^reading:/i.test(text);

export function readHierarchy(lines: readonly string[]): HierarchyFile {
  const findings: Finding[] = [];
  const settings: Settings = {};
  const filled = lines.map((text, line) => tokenAt(line, 0, text)).filter(({ text }) => text !== '');
  const hinit = readHinit(filled, findings);
  const body = filled.filter(
    (line) =>
      !isComment(line) &&
      (!hinit || isReading(line)) &&
      !readSetting(line, HIERARCHY_SETTINGS, settings, findings),
  );
  const read =
    hinit ?? readOperators(body, findings) ?? readValues(body, findings) ?? readChain(body, findings);

  const names = read.strata.flat();
  const isTooLong = names.length > LIMITS.constraints;
  if (isTooLong)
    findings.push(overLimit(names[LIMITS.constraints].span.line, LIMITS.constraints, 'constraints'));
  if (names.length === 0 && findings.length === 0) {
    findings.push(
      syntax(startOf(0), 'This hierarchy names no constraint. Write one such as: footbin, wfl >> parse'),
    );
  }
  const reading = readReading(settings.reading?.value, read, findings);
  const strata = isTooLong ? [] : read.strata;
  return { kind: 'hierarchy', lines, findings, settings, reading, ...read, strata };
}

function readReading(value: Token | undefined, { values }: Body, findings: Finding[]): TieRule {
  const reading = TIE_RULES.find((each) => each === value?.text.toLowerCase());
  if (value && !reading) {
    const fix = replacing(value.span, nearest(value.text, TIE_RULES)!);
    findings.push(syntax(value.span, `The reading is ${listed(TIE_RULES, 'or')}.`, fix));
  } else if (value && reading === 'weights' && !values) {
    findings.push(syntax(value.span, 'Weights need a line for each constraint, such as: Onset = 2.5'));
  }
  return reading ?? (values ? 'any-order' : 'sum');
}

/** Bíró's hinit and hout files: `#0#` opens a stratum, and remarks stand above the first. */
function readHinit(lines: readonly Token[], findings: Finding[]): Body | undefined {
  const first = lines.findIndex(opensStratum);
  const below =
    first < 0
      ? []
      : lines.slice(first).filter((line) => opensStratum(line) || !(isComment(line) || isReading(line)));
  const isBare = ({ text }: Token): boolean =>
    !/[\s,=]/.test(text.replace(/^["“].*["”]$|\([^()]*\)|\[[^[\]]*\]/g, '').replace(OUTRANKS, ','));
  const names = below.filter((line) => !opensStratum(line));
  const remarks = lines.slice(0, first).filter((line) => !isComment(line) && !isReading(line));
  // If the line above ends in a separator, the `#…#` line is just a comment inside a chain.
  const continues = new RegExp(`(,|${OUTRANKS.source})$`).test(remarks.at(-1)?.text ?? '');
  if (names.length === 0 || !names.every(isBare) || (continues && names.length === 1)) return undefined;
  const ranking = remarks.find(({ text }) => OUTRANKS.test(text));
  if (ranking)
    findings.push(
      syntax(
        ranking.span,
        `A line that starts and ends with # opens a stratum, so this ranking above line ${lines[first].span.line + 1} would be passed over as a remark. Remove that line, or make this one a comment.`,
      ),
    );
  else for (const { span } of remarks) findings.push(titleFinding(span));
  const strata: Token[][] = [];
  for (const line of below) {
    if (opensStratum(line)) strata.push([]);
    else strata.at(-1)!.push(unquoted(line));
  }
  return { spelling: 'hinit', strata: withoutRepeatedNames(strata, findings) };
}

/** Bíró's operators: `gen oo (a xx b) oo c`. */
function readOperators(lines: readonly Token[], findings: Finding[]): Body | undefined {
  if (!/^gen(\s|$)/i.test(lines[0]?.text ?? '')) return undefined;
  const strata: Token[][] = [];
  let operator: Token | undefined;
  const missingName = (): void => {
    if (operator)
      findings.push(syntax(operator.span, `A constraint is missing after this ${operator.text}.`));
  };
  for (const line of lines.with(0, slice(lines[0], 3))) {
    let from = 0;
    for (const { 1: word, index, 0: whole } of line.text.matchAll(
      /"(?:[^"]|"")*"|(?<=^|[\s)])(oo|xx)(?=$|[\s(])|$/gi,
    )) {
      if (whole.startsWith('"')) continue;
      const name = withoutGrouping(slice(line, from, index));
      from = index + whole.length;
      if (name.text && (!operator || strata.length === 0))
        findings.push(syntax(name.span, `Put oo or xx before “${name.text}”.`));
      else if (name.text) strata.at(-1)!.push(unquoted(name));
      if (name.text) operator = undefined;
      if (!word) continue;
      missingName();
      operator = slice(line, index, from);
      if (word.toLowerCase() === 'oo') strata.push([]);
    }
  }
  missingName();
  const bare = lines.map(({ text }) => text.replace(/"[^"]*"/g, '')).join('');
  if (bare.split('(').length !== bare.split(')').length)
    findings.push(syntax(lines.at(-1)!.span, 'The parentheses do not match.'));
  return { spelling: 'operators', strata: withoutRepeatedNames(strata, findings) };
}

/** Drops the parentheses that group a stratum, and keeps those of a name such as Align(Stem, L). */
function withoutGrouping(token: Token): Token {
  const name = slice(token, /^[(\s]*/.exec(token.text)![0].length);
  let end = name.text.length;
  let spare = name.text.startsWith('"') ? end : name.text.split(')').length - name.text.split('(').length;
  while (end > 0 && (/[\s.;]/.test(name.text[end - 1]) || (name.text[end - 1] === ')' && spare-- > 0))) end--;
  return slice(name, 0, end);
}

function readValues(lines: readonly Token[], findings: Finding[]): Body | undefined {
  const equals = ({ text }: Token): number =>
    text.lastIndexOf('=') > text.lastIndexOf('"') ? text.lastIndexOf('=') : -1;
  if (!lines.some((line) => equals(line) > 0 && readNumber(slice(line, equals(line) + 1).text) !== undefined))
    return undefined;
  const entries = lines.flatMap((line) => {
    const number = slice(line, equals(line) + 1);
    const value = equals(line) > 0 ? readWeight(number.text) : undefined;
    if (typeof value === 'number') return [{ name: unquoted(slice(line, 0, equals(line))), value }];
    const message =
      value === 'ambiguous'
        ? ambiguousNumber(number.text)
        : 'In a file of values, every line is name = number, within ±10¹².';
    findings.push(syntax(line.span, message));
    return [];
  });
  const first = new Set(withoutRepeatedNames([entries.map(({ name }) => name)], findings).flat());
  const kept = entries.filter(({ name }) => first.has(name));
  const strata = strataOf(kept.map(({ value }) => value));
  return {
    spelling: 'values',
    strata: strata.map((stratum) => stratum.map((i) => kept[i].name)),
    values: strata.map(([i]) => kept[i].value),
  };
}

function readChain(lines: readonly Token[], findings: Finding[]): Body {
  const pieces = lines.flatMap((line) => scanNames(line, findings));
  return { spelling: 'chain', strata: readStrata(pieces, findings) };
}

/** The file's hierarchy, with its names resolved to the constraints of `index`. */
export function resolveHierarchy(
  file: HierarchyFile,
  index: ConstraintIndex,
  findings: Finding[],
): Hierarchy {
  const { reading, values } = file;
  const hierarchy = fromStrata(index.strata(file.strata, findings), index.names.length, reading);
  if (!values) return hierarchy;
  const given = hierarchy.values.map(() => (reading === 'weights' ? 0 : Math.min(...values) - 1));
  file.strata.forEach((stratum, depth) => {
    for (const c of stratum.map(({ text }) => index.find(text)))
      if (c !== undefined) given[c] = values[depth];
  });
  return { ...hierarchy, values: given };
}

export function writeHierarchy(
  { reading, strata, values }: Hierarchy,
  names: readonly string[],
  withValues = reading === 'weights',
): string {
  const body = withValues
    ? strata
        .flat()
        .map((c) => `${writeName(names[c])} = ${values[c]}`)
        .join('\n')
    : writeStrata(
        strata.map((stratum) => stratum.map((c) => names[c])),
        ' >>\n',
      );
  return `reading: ${reading}\n\n${body}\n`;
}
