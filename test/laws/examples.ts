/** What the laws are tested on: every file in examples/, small mutations of each, and every option of an analysis. */
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Refusal } from '../../server/src/engine/refusal';
import { formatOfName } from '../../server/src/formats/document';
import { analysisById, describeOptions } from '../../server/src/service';
import { read, root } from '../support/files';
import { mutations } from '../support/mutations';
import { parse } from '../support/service';

function example(path, text, change = '') {
  const files = { [path]: text };
  return { path, text, files, kind: parse(text, formatOfName(path)).kind, title: `${path} ${change}`.trim() };
}

/** `files` is what the helpers in support/service take. The files that an example names are read from the disk. */
export const EXAMPLES = readdirSync(join(root, 'examples'), { recursive: true })
  .map((name) => `examples/${name.replaceAll('\\', '/')}`)
  .filter((path) => /\.\w+$/.test(path))
  .sort()
  .map((path) => example(path, read(path)));

export const examplesOf = (...kinds) => EXAMPLES.filter(({ kind }) => kinds.includes(kind));

export const withText = ({ path }, text, change) => example(path, text, change);

const isComment = (line) => /^\s*(#\s|#$|$)/.test(line);

/** Slips that a user makes in an analysis. Each is a pattern and its replacement, and most leave the file readable. */
const SLIPS = [
  ['a line is lost', /^.+$/g, ''],
  ['a star is lost', /(?<=\|\s*)\*(?=\**!?\s*\|)/g, ''],
  ['a star is added', /(?<=\|\s)(?=[\s*]*!?\s*\|)/g, '*'],
  ['a winner is unmarked', /(?<=\|\s*)(->|☞) /g, ''],
  ['a loser is marked', /(?<=^\|\s+)(?=[\p{L}([])/gu, '-> '],
  ['a ranking is reversed', /([^\s,;]+) >> ([^\s,;]+)/g, '$2 >> $1'],
  ['a ranking is left open', / >> /g, ', '],
  ['a name is lost', /(?<=^(ranking|constraints|level):.*), [^\s,;]+(?=[ ,;]|$)/g, ''],
  ['a name is misspelt', /(?<=\b[A-Z][a-z]+)[a-z](?=[a-z])/g, ''],
  ['a stop is voiced', /(?<=(->|^\|).*)t(?=[aeiou\]\s])/g, 'd'],
  ['a vowel is changed', /(?<=^[^:]*\p{L})a/gu, 'i'],
  ['a sound is lost', /(?<=->.*\p{L})\p{L}(?=\]| |$)/gu, ''],
  ['a stress is moved', /^([^ˈ\s.]+)\.?ˈ/g, 'ˈ$1.'],
];

/** Every text that is one slip away, grouped by the slip. */
function slipsIn(text) {
  const lines = text.split('\n');
  return SLIPS.map(([name, pattern, replacement]) =>
    lines.flatMap((line, l) =>
      (isComment(line) ? [] : [...line.matchAll(pattern)]).map(({ index }) => {
        const here = Object.assign(new RegExp(pattern, pattern.flags.replace('g', 'y')), {
          lastIndex: index,
        });
        return [
          lines.with(l, line.replace(here, replacement)).join('\n'),
          `(${name} at ${l + 1}:${index + 1})`,
        ];
      }),
    ),
  ).filter((some) => some.length > 0);
}

const DEPTH = Number(process.env.DEPTH ?? 1);

const seedOf = (salt) =>
  [...salt].reduce((sum, c) => (sum * 31 + c.codePointAt(0)) | 0, fc.readConfigureGlobal().seed);

/** Up to `count` of the items, by the suite's seed. `DEPTH=10` takes ten times as many. */
export function sampled(items, count, salt = '') {
  const wanted = Math.min(items.length, count * DEPTH);
  const some = fc.shuffledSubarray(items, { minLength: wanted, maxLength: wanted });
  return fc.sample(some, { seed: seedOf(salt), numRuns: 1, unbiased: true })[0];
}

/** An example, and `count` mutations of it that are of as many kinds as can be. */
export function withMutations(original, count) {
  const kinds = sampled(slipsIn(original.text), Infinity, original.path).map((some) =>
    sampled(some, Infinity, original.path),
  );
  const inTurn = kinds.flatMap((some) => some.map((slip, turn) => ({ slip, turn })));
  return [
    original,
    ...inTurn
      .sort((a, b) => a.turn - b.turn)
      .slice(0, count * DEPTH)
      .map(({ slip }) => withText(original, ...slip)),
  ];
}

/** `count` copies of an example without its comments, each with a few keys struck at random. Most cannot be read. */
export function damaged(original, count) {
  const bare = original.text.replace(/^#( .*)?\n/gm, '');
  return fc
    .sample(mutations(bare), { seed: seedOf(original.path), numRuns: count * DEPTH })
    .map((text, i) => withText(original, text.replaceAll('\r', '\n'), `(damage ${i + 1})`));
}

/**
 * No option, and then each value of each option alone. Switches and choices come from the analysis's schema. Any other
 * option needs its values in `values`, or `[]` there to be left out, so that a new one cannot be forgotten.
 */
export function optionsOf(id, values = {}) {
  return [
    {},
    ...describeOptions(analysisById(id)).flatMap(({ key, type, enum: choices }) => {
      const all = values[key] ?? choices ?? (type === 'boolean' ? [true] : undefined);
      if (!all) throw new Error(`The laws need values for the option “${key}” of ${id}.`);
      return all.map((value) => ({ [key]: value }));
    }),
  ];
}

/** The result of some work, or nothing if OT Lab refuses it with a message. Any other error is thrown. */
export const unlessRefused = (work) =>
  Promise.resolve()
    .then(work)
    .catch((error) => (error instanceof Refusal ? undefined : Promise.reject(error)));
