/** From a `.paradigm` file to the engine's problem, and back to its spelling. */
import { MOST_SEGMENTS } from '../../../engine/paradigms/windows';
import { cached, sum } from '../../../engine/lists';
import { LIMITS } from '../../../formats/limits';
import { isClose, nearest } from '../../../formats/notation/similar';
import { USUAL_CONSTRAINTS } from '../../../formats/segments/usual-constraints';
import { usualName } from '../../../formats/segments/usual-names';
import { readAs, replacing, syntax, type Finding } from '../../../formats/finding';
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
import { readList, writeName } from '../../../formats/notation/names';
import type { ParadigmFile } from '../../../formats/paradigm/read';
import { readForm } from '../../../formats/segments/form';
import { constraintsNamed } from '../segments/constraints';
import { partnersOf } from '../segments/gen';
import { type Setup, setUp } from '../segments/setup';
import { knownNames, undefinedName } from '../segments/undefined-name';
import type { Sources } from '../sources';

export interface ProblemSet {
  readonly file: ParadigmFile;
  readonly setup: Setup;
  readonly findings: readonly Finding[];
  readonly paradigms: Paradigms;
  /** The segments that no form has, each with the feature whose Ident lets Gen make it. */
  readonly partners: ReadonlyMap<number, string>;
  readonly questions: readonly Cell[];
  /** The user's own constraints, if the file lists any. */
  readonly constraints?: readonly string[];
  /** A form as it is typed, and its letters segment by segment, with their marks of stress and tone. */
  readonly typed: ReadonlyMap<Form, { readonly token: Token; readonly letters: readonly string[] }>;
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
  const words = tokens.map((token) => ({ ...token, input: token.text }));
  const setup = setUp({ ...readWords([]), lines, settings, words }, sources);
  const findings: Finding[] = [];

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
  const inputs = new Map(setup.transcribed.map(({ source, input }) => [source, input]));
  const partsOf = new Map(
    tokens.map((token, t) => [
      token,
      inputs.get(words[t])?.morphemes.map((own) => phonesOf(own.map((each) => inventory.indexOf(each)))),
    ]),
  );

  const typed = new Map<Form, { token: Token; letters: string[] }>();
  for (const { token, ...cell } of given) {
    const parts = partsOf.get(token);
    const phones = parts?.join('');
    if (phones === '' || (phones?.length ?? 0) > LIMITS.formLength)
      findings.push(syntax(token.span, `A form in a paradigm has from 1 to ${LIMITS.formLength} segments.`));
    if (!parts || !phones) continue;
    const cuts = parts.slice(1).map((_, p) => parts.slice(0, p + 1).join('').length);
    const letters = readForm(token.text, setup.sounds.names).pieces.map(({ text }) => text);
    typed.set({ ...cell, phones, cuts: [...new Set(cuts)] }, { token, letters });
  }
  const forms = [...typed.keys()];
  if (sum(forms.map(({ phones }) => phones.length)) > LIMITS.formsLength)
    findings.push(
      syntax(
        startOf(0),
        `The forms of a table have at most ${LIMITS.formsLength.toLocaleString('en')} segments in all. Solve a part of it.`,
      ),
    );
  const fixed = new Map(
    morphemes.flatMap((token, m) =>
      token && partsOf.get(token) ? [[m, partsOf.get(token)!.join('')] as const] : [],
    ),
  );
  const questions = cells.filter(({ token }) => token === '?').map(({ row, column }) => ({ row, column }));
  return {
    file,
    setup,
    findings: [...setup.findings, ...findings],
    paradigms: { inventory, rows: rows.length, columns: columns.length, forms, fixed },
    partners,
    questions,
    constraints: names?.map(({ text }) => text),
    typed,
    spell: (phones) =>
      codesOf(phones)
        .map((code) => inventory[code].name)
        .join(''),
  };
}
