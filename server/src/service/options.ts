import * as z from 'zod';
import { cached } from '../engine/lists';
import { Refusal } from '../engine/refusal';
import { ambiguousNumber, readNumber } from '../formats/notation/numbers';
import type { Control, Options } from '../protocol';
import type { Analysis, OptionMeta, Result } from './analysis';
import { READING_OPTIONS } from './companions';

export interface OptionInfo extends OptionMeta {
  readonly key: string;
  readonly flag: string;
  readonly type?: 'string' | 'number' | 'integer' | 'boolean' | 'array';
  readonly enum?: readonly string[];
  readonly default?: string | number | boolean;
}

export const flagOf = (key: string): string =>
  `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

const schemas = new Map<Analysis, z.ZodObject>();
const descriptions = new Map<Analysis, OptionInfo[]>();

function schemaOf(analysis: Analysis): z.ZodObject {
  return cached(schemas, analysis, () =>
    analysis.kinds.includes('tableaux') ? analysis.options.extend(READING_OPTIONS.shape) : analysis.options,
  );
}

export function describeOptions(analysis: Analysis): OptionInfo[] {
  return cached(descriptions, analysis, () =>
    Object.entries(z.toJSONSchema(schemaOf(analysis)).properties ?? {}).map(
      ([key, schema]) => ({ ...(schema as object), key, flag: flagOf(key) }) as OptionInfo,
    ),
  );
}

/** A control holds text, so a list comes from it with commas, and a switch as a word. */
export function fromControls(analysis: Analysis, options: Options): Options {
  const converted = describeOptions(analysis).flatMap(({ key, type }): [string, Options[string]][] => {
    const value = options[key];
    if (typeof value !== 'string') return [];
    return type === 'array'
      ? [
          [
            key,
            value
              .split(',')
              .map((item) => item.trim())
              .filter(Boolean),
          ],
        ]
      : type === 'boolean'
        ? [[key, value === 'true']]
        : [];
  });
  return { ...options, ...Object.fromEntries(converted) };
}

/** A number in an option is read as one in a file is, so 0,5 is a half. A choice may be in any letter case. */
function asMeant(analysis: Analysis, options: Options): Options {
  const read = describeOptions(analysis).flatMap(
    ({ key, flag, type, enum: choices }): [string, Options[string]][] => {
      const text = options[key];
      if (typeof text !== 'string') return [];
      if (choices)
        return [[key, choices.find((choice) => choice.toLowerCase() === text.toLowerCase()) ?? text]];
      if (type !== 'number' && type !== 'integer') return [];
      const value = readNumber(text.trim());
      if (value === 'ambiguous') throw new Refusal(`${flag}: ${ambiguousNumber(text)}`);
      return [[key, value ?? NaN]];
    },
  );
  return { ...options, ...Object.fromEntries(read) };
}

export function parseOptions(analysis: Analysis, options: Options): Record<string, unknown> {
  const parsed = schemaOf(analysis).safeParse(asMeant(analysis, options));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const key = String(issue.path[0]);
  throw new Refusal(
    `${flagOf(key)} ${expectation(issue)}${options[key] === undefined ? '' : `, not ${String(options[key])}`}.`,
  );
}

function expectation(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_value':
      return `is one of ${issue.values.join(', ')}`;
    case 'too_small':
      return `must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
    case 'too_big':
      return `must be at most ${issue.maximum.toLocaleString('en')}`;
    case 'invalid_type':
      return issue.expected === 'int' ? 'must be a whole number' : `must be a ${issue.expected}`;
    default:
      return issue.message;
  }
}

export function controlsOf(
  analysis: Analysis,
  { controls = [] }: Pick<Result, 'controls'>,
  values: Record<string, unknown>,
): Control[] {
  const infos = describeOptions(analysis);
  return controls.map((control) => {
    const { key, ...overrides } = typeof control === 'string' ? { key: control } : control;
    const info = infos.find((each) => each.key === key)!;
    const switchChoices = [
      { value: 'false', label: 'no' },
      { value: 'true', label: 'yes' },
    ];
    const choices =
      info.type === 'boolean'
        ? switchChoices
        : info.enum &&
          [...(info.default === undefined ? [''] : []), ...info.enum].map((value) => ({
            value,
            label: value || 'default',
          }));
    return {
      key,
      label: info.title,
      hint: info.description,
      value: String((values[key] as Options[string]) ?? ''),
      choices,
      ...overrides,
    };
  });
}
