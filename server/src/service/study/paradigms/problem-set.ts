/** From a `.paradigm` file to the engine's problem, and back to its spelling. */
import { MOST_SEGMENTS } from '../../../engine/paradigms/windows';
import { cached, sum } from '../../../engine/lists';
import { LIMITS } from '../../../formats/limits';
import { isClose, nearest } from '../../../formats/notation/similar';
import { USUAL_CONSTRAINTS } from '../../../formats/segments/usual-constraints';
import { usualName } from '../../../formats/segments/usual-names';
import { readAs, readAsAll, replacing, syntax, type Finding } from '../../../formats/finding';
import { readWords } from '../../../formats/words/read';
import { quoted, startOf, type Token } from '../../../formats/text';
import {
  codesOf,
  phonesOf,
  type Cell,
  type Form,
  type Paradigms,
  type Phones,
} from '../../../engine/paradigms/model';
import type { Stock } from '../../../engine/paradigms/workshop';
import { readList, writeName } from '../../../formats/notation/names';
import type { ParadigmFile } from '../../../formats/paradigm/read';
import { readForm } from '../../../formats/segments/form';
import { TIE } from '../../../formats/segments/spelling';
import { constraintsNamed } from '../segments/constraints';
import { partnersOf } from '../segments/gen';
import { type Setup, setUp } from '../segments/setup';
import { knownNames, undefinedName } from '../segments/undefined-name';
import type { Sources } from '../sources';
import { stockOf } from './stock';

export interface ProblemSet {
  readonly file: ParadigmFile;
  readonly setup: Setup;
  readonly findings: readonly Finding[];
  readonly paradigms: Paradigms;
  /** What constraints can be proposed from. */
  readonly stock: () => Stock;
  readonly questions: readonly Cell[];
  /** The user's own constraints, if the file lists any. */
  readonly constraints?: readonly string[];
  readonly typed: ReadonlyMap<Form, Token>;
  readonly namesOf: (phones: Phones) => string[];
  readonly spell: (phones: Phones) => string;
}

const known = new WeakMap<Sources, ProblemSet>();

export const problemSet = (file: ParadigmFile, sources: Sources): ProblemSet =>
  cached(known, sources, () => newSet(file, sources));

/** An invented constraint may have any name, so only what is nearly a known one is doubted. */
function slipsIn(forbidden: readonly Token[], { declared, sounds }: Setup): Finding[] {
  const known = [...USUAL_CONSTRAINTS.map(({ name }) => name), ...knownNames(declared, sounds.featureNames)];
  return forbidden.flatMap(({ text, span }) => {
    if (known.some((each) => usualName(each) === usualName(text)) || /[[/]/.test(text)) return [];
    const guess = nearest(text, known)!;
    return !text.startsWith('*') || (text.length > 5 && isClose(text, guess))
      ? [
          readAs(
            span,
            `No constraint is called ${quoted(text)}, so this forbids nothing. Did you mean ${guess}?`,
            replacing(span, writeName(guess)),
          ),
        ]
      : [];
  });
}

/** A form without the spaces between its segments. An affricate gets a tie bar in place of its space, so that each letter keeps its column. */
const closedUp = (text: string): string =>
  text
    .replace(/(?<!\S)([ˈˌ]?[pbtdʈɖk])([fvszʃʒɕʑʂʐx][\p{M}\p{Lm}]*)(?: |$)/gu, `$1${TIE}$2`)
    .replaceAll(' ', '\u200b');

/** What the forms and the fixed morphemes have that is no sound, and is not compared as a mark either. */
function passedOver(forms: readonly Token[], fixed: readonly Token[]): Finding[] {
  const note = (tokens: readonly Token[], pattern: RegExp, message: string): Finding[] =>
    readAsAll(
      tokens.filter(({ text }) => pattern.test(text)).map(({ span }) => span),
      message,
    );
  const all = [...forms, ...fixed];
  return [
    ...note(
      all,
      /\(/,
      'Round brackets are read as a foot, and not as an optional sound. Give a variant a row of its own.',
    ),
    ...note(all, /[<⟨]/, 'What stands in angle brackets is passed over.'),
    ...note(all, /[₀-₉]/, 'Subscripts are passed over. The solver pairs the segments itself.'),
    ...note(forms, /\s['‘"“„]/, 'A gloss beside a form is passed over.'),
    ...note(fixed, /\./, 'An underlying form has no syllables, so its dots are passed over.'),
  ];
}

function newSet(file: ParadigmFile, sources: Sources): ProblemSet {
  const { rows, columns, settings, lines } = file;
  const cells = rows.flatMap((row, r) => row.cells.map((token, column) => ({ row: r, column, token })));
  const given = cells.flatMap(({ token, ...cell }) =>
    typeof token === 'object' ? [{ ...cell, token }] : [],
  );
  const morphemes = [
    ...rows.map(({ stem }) => stem),
    ...columns.flatMap(({ prefix, suffix }) => [prefix, suffix]),
  ];
  const tokens = [...given.map(({ token }) => token), ...morphemes.filter((token) => token !== undefined)];
  const words = tokens.map(({ text, span }) => {
    const input = file.isSpaced ? closedUp(text) : text;
    return { text: input, span, input };
  });
  const setup = setUp({ ...readWords([]), lines, settings, words }, sources);
  const findings = passedOver(
    given.map(({ token }) => token),
    morphemes.filter((token) => token !== undefined),
  );

  const names = settings.constraints && readList(settings.constraints.value, findings);
  for (const { meaning, token } of constraintsNamed(setup, names ?? []))
    if (!meaning) findings.push(undefinedName(token, setup));
  if (names?.length === 0)
    findings.push(
      syntax(
        settings.constraints!.key.span,
        'List the constraints here, or remove the line to have them proposed.',
      ),
    );
  if (names && settings.forbid)
    findings.push(
      readAs(
        settings.forbid.key.span,
        'Beside “constraints:” nothing is proposed, so this line is not used.',
      ),
    );
  if (settings.forbid) findings.push(...slipsIn(readList(settings.forbid.value, findings), setup));

  const inventory = [...setup.segments];
  const partners = new Map<number, string>();
  for (const feature of ['voice', 'long'] as const)
    for (const partner of setup.declared.segments ? [] : partnersOf(setup, feature))
      if (!inventory.includes(partner)) partners.set(inventory.push(partner) - 1, feature);
  if (inventory.length > MOST_SEGMENTS)
    findings.push(
      syntax(
        startOf(0),
        `A table of paradigms has at most ${MOST_SEGMENTS} different segments, with their partners in voice and length.`,
      ),
    );
  const bySource = new Map(setup.transcribed.map((each) => [each.source, each]));
  const transcribed = new Map(tokens.map((token, t) => [token, bySource.get(words[t])]));
  const partsOf = (token: Token): Phones[] | undefined =>
    transcribed
      .get(token)
      ?.input.morphemes.map((own) => phonesOf(own.map((each) => inventory.indexOf(each))));

  const typed = new Map<Form, Token>();
  for (const { token, ...cell } of given) {
    const parts = partsOf(token);
    const phones = parts?.join('');
    if (phones === '' || (phones?.length ?? 0) > LIMITS.formLength)
      findings.push(syntax(token.span, `A form in a paradigm has from 1 to ${LIMITS.formLength} segments.`));
    if (!parts || !phones) continue;
    const cuts = parts.slice(1).map((_, p) => parts.slice(0, p + 1).join('').length);
    const { pieces, hasDots } = readForm(transcribed.get(token)!.token.text, setup.sounds.names);
    const dots = hasDots ? [...pieces.keys()].filter((at) => at > 0 && pieces[at].opens) : [];
    const { prosody } = transcribed.get(token)!;
    typed.set(
      { ...cell, phones, cuts: [...new Set(cuts)], dots: dots.length > 0 ? dots : undefined, prosody },
      token,
    );
  }
  const forms = [...typed.keys()];
  if (sum(forms.map(({ phones }) => phones.length)) > LIMITS.formsLength)
    findings.push(
      syntax(
        startOf(0),
        `The forms of a table have at most ${LIMITS.formsLength.toLocaleString('en')} segments in all. Solve a part of it.`,
      ),
    );
  const byMorpheme = <T>(valueOf: (token: Token) => T | undefined): Map<number, T> =>
    new Map(
      morphemes.flatMap((token, m) => {
        const value = token && valueOf(token);
        return value === undefined ? [] : [[m, value] as const];
      }),
    );
  const fixed = byMorpheme((token) => partsOf(token)?.join(''));
  const fixedProsody = byMorpheme((token) => transcribed.get(token)?.prosody);
  const namesOf = (phones: Phones): string[] => codesOf(phones).map((code) => inventory[code].name);
  const questions = cells.filter(({ token }) => token === '?').map(({ row, column }) => ({ row, column }));
  let stock: Stock | undefined;
  return {
    file,
    setup,
    findings: [...setup.findings, ...findings],
    paradigms: { inventory, rows: rows.length, columns: columns.length, forms, fixed, fixedProsody },
    stock: () =>
      (stock ??= stockOf(
        setup,
        inventory,
        forms.map(({ phones }) => codesOf(phones).map((code) => inventory[code])),
        partners,
      )),
    questions,
    constraints: names?.map(({ text }) => text),
    typed,
    namesOf,
    spell: (phones) => namesOf(phones).join(''),
  };
}
