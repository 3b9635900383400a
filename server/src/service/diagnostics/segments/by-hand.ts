/** Columns that have no definition, and the definitions that would give their marks. */
import { tellingFeatures } from '../../../engine/phonology/features/changes';
import { operationsOf } from '../../../engine/phonology/material';
import { settingEdit } from '../../../formats/edits/settings';
import { renameEdits } from '../../../formats/edits/rename';
import type { Finding, Fix } from '../../../formats/finding';
import { comparableName, nearlySame } from '../../../formats/notation/similar';
import { writeName } from '../../../formats/notation/names';
import { keyOf, type Edit } from '../../../formats/text';
import { theoryOf } from '../../study/segments/constraints';
import { phonologyReaching, type Named } from '../../../engine/phonology/theory';
import { typedPairs, type TypedPair, type Setup } from '../../study/segments/setup';
import { meantBy } from '../../study/segments/undefined-name';
import { isFaithfulness } from '../../../engine/phonology/constraints/definition';
import type { Segments } from '../../study/study';

const MOST_OFFERED = 3;

/** The rows that definitions are tried on. */
const MOST_TRIED = 300;

const CLASSES = [
  'C',
  'V',
  'N',
  '[-son, +voice]',
  '[-son, -voice]',
  '[-son]',
  '[V, +nasal]',
  '[V, +long]',
  '[V, +high]',
  '[V, +round]',
  '[+sg]',
  '[-son, +cont]',
  '[labial]',
  '[coronal]',
  '[dorsal]',
];
const PAIRS = [
  'C C',
  'C C C',
  'V V',
  'N [-son, -voice]',
  '[V, -nasal] N',
  'V [-son, -voice] V',
  'V [-son, -cont] V',
  '[+strident] [+strident]',
];
const USUAL = [
  'Max',
  'Dep',
  'Max(C)',
  'Max(V)',
  'Dep(C)',
  'Dep(V)',
  'Linearity',
  'Onset',
  'NoCoda',
  '*Complex',
  '*ComplexOnset',
  '*ComplexCoda',
  'Agree(voice)',
  'Agree(place)',
  'Agree(back)',
  'Agree(round)',
];

/** Simple definitions, the likeliest first. */
function guessesFor(setup: Setup, pairs: readonly TypedPair[]): string[] {
  const changed = pairs.flatMap((pair) =>
    operationsOf(pair, []).flatMap(({ kind, from, to }) =>
      kind === 'change' ? tellingFeatures(from[0], to[0]).slice(0, 1) : [],
    ),
  );
  const idents = [...new Set(changed)].flatMap((feature) => [
    `Ident(${feature})`,
    `Ident(${feature}) in onset`,
    `Ident(${feature}) in root`,
  ]);
  const single = setup.language.segments.map(({ name }) => name);
  const placed = (each: string): string[] => [`${each} #`, `${each} in coda`, `# ${each}`];
  return [...USUAL, ...idents, ...CLASSES, ...CLASSES.flatMap(placed), ...PAIRS, 'C C #', '# C C', ...single];
}

/** For each column that is counted by hand: some definitions that give just its typed marks. */
export function definitionsThatFit({
  setup,
  byHand,
  constraints,
  phonology: own,
}: Segments): Map<number, string[]> {
  const pairs = typedPairs(setup.transcribed).slice(0, MOST_TRIED);
  const marked = byHand.filter(
    (c) =>
      !constraints[c].combination && pairs.some(({ typed: { row } }) => row!.candidate.violations[c] > 0),
  );
  if (marked.length === 0) return new Map();
  const guesses = guessesFor(setup, pairs).flatMap((name): Named[] => {
    const definition = setup.vocabulary.tried(name);
    return definition ? [{ name, definition }] : [];
  });
  const phonology = phonologyReaching(pairs, theoryOf(setup, guesses));
  const counts = pairs.map(({ input, output }) => phonology.mostFaithful(input, output)?.violations);
  return new Map(
    marked.map((c) => {
      // A row that only this column accounts for has to stay a candidate.
      const excuses = pairs.some(
        ({ input, output, typed: { row } }) =>
          byHand.every((other) => row!.candidate.violations[other] > 0 === (other === c)) &&
          !own.mostFaithful(input, output),
      );
      const fitting = guesses.filter(
        ({ definition }, g) =>
          (!excuses || isFaithfulness(definition)) &&
          pairs.every(
            ({ of: { source }, typed: { row } }, r) =>
              !counts[r] ||
              ('columns' in source && !source.columns.includes(c)) ||
              counts[r][g] === row!.candidate.violations[c],
          ),
      );
      return [
        c,
        byLikeness(
          constraints[c].name,
          fitting.map(({ name }) => name),
        ).slice(0, MOST_OFFERED),
      ];
    }),
  );
}

/** Words in a constraint's name, each with what its definition is then likely to have. */
const CLUES: readonly (readonly [RegExp, RegExp])[] = [
  [/^(id|faith)/i, /^Ident/],
  [/^(max|parse|.*del)/i, /^Max/],
  [/^(dep|fill|.*(ins|epen))/i, /^Dep/],
  [/^\*|^no/i, /^(?!Ident|Max|Dep|Linearity)/],
  [/cod|σ/i, /coda/i],
  [/ons/i, /onset/i],
  [/fin|#$/i, /#$/],
  [/voi|vc?d/i, /voice/],
  [/nas/i, /nasal|N/],
  [/root|stem/i, /root/],
  [/agree|share|assim/i, /^Agree/],
];

function byLikeness(name: string, definitions: readonly string[]): string[] {
  const misses = (definition: string): number =>
    CLUES.filter(([clue, sign]) => clue.test(name) && !sign.test(definition)).length;
  return definitions.toSorted((a, b) => misses(a) - misses(b));
}

/** Adds to the note on each column that is counted by hand the ways to have it counted. */
export function withDefinitionsOffered(findings: readonly Finding[], segments: Segments): Finding[] {
  const { setup, constraints } = segments;
  const sheet = setup.document;
  const fitting = definitionsThatFit(segments);
  return findings.map((finding) => {
    const c =
      finding.code === 'hand-counted'
        ? constraints.findIndex(({ token }) => token.span === finding.span)
        : -1;
    if (c < 0) return finding;
    const { name, token } = constraints[c];
    const defining = (body: string): Edit => settingEdit(sheet, 'define', `${writeName(name)} = ${body}`);
    const definitions = fitting.get(c) ?? [];
    const meant = meantBy(token, setup);
    const isFree =
      meant &&
      nearlySame(comparableName(meant), comparableName(name)) &&
      !constraints.some((other) => other.name === meant);
    const advice =
      definitions.length > 0
        ? ` They are the marks of ${definitions[0]}.`
        : isFree
          ? ` Did you mean ${meant}?`
          : '';
    const fixes: Fix[] = [
      ...definitions.map((body) => ({ title: `Define ${name} as ${body}`, edits: [defining(body)] })),
      ...(isFree
        ? [
            {
              title: `Rename it ${meant}`,
              edits: renameEdits(sheet, { kind: 'constraint', key: keyOf(name) }, meant),
            },
          ]
        : []),
      { title: `Start a definition of ${name}`, edits: [{ ...defining(''), takesCursor: true }] },
    ];
    return { ...finding, message: finding.message + advice, fixes };
  });
}
