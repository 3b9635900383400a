/** From a `.paradigm` file to the engine's problem, and back to its spelling. */
import { MOST_SEGMENTS } from '../../../engine/induction/space/windows';
import { cached, sum, uniqueBy } from '../../../engine/lists';
import { prosodyIn } from '../../../engine/phonology/forms/form';
import { partnersOf } from '../../../engine/phonology/material';
import type { Named } from '../../../engine/phonology/theory';
import { LIMITS } from '../../../formats/limits';
import { syntax, type Finding } from '../../../formats/finding';
import { usualName } from '../../../formats/segments/usual-names';
import { readWords } from '../../../formats/words/read';
import { startOf, type Token } from '../../../formats/text';
import { type WordForm, type Paradigms } from '../../../engine/paradigms/model';
import { codesOf, phonesOf, type Phones } from '../../../engine/induction/space/phones';
import type { Stock } from '../../../engine/induction/space/space';
import { readList } from '../../../formats/notation/names';
import type { ParadigmFile } from '../../../formats/paradigm/read';
import { readForm } from '../../../formats/transcription/form';
import { TIE } from '../../../formats/transcription/signs';
import { constraintsNamed } from '../segments/constraints';
import { type Setup, setUp } from '../segments/setup';
import type { Sources } from '../sources';
import { passedOver, remarksOnSettings, withSignsExplained } from './remarks';
import { ownProposals, stockOf } from './stock';
import { untried } from './unused';

export interface ProblemSet {
  readonly file: ParadigmFile;
  readonly setup: Setup;
  readonly findings: readonly Finding[];
  readonly paradigms: Paradigms;
  /** The usual constraints and the user's own, from which the solver starts. */
  readonly stock: () => Stock;
  /** The names of the file's own definitions that the solver can propose. */
  readonly tried: readonly string[];
  /** The user's own constraints, if the file lists any. */
  readonly constraints?: readonly Named[];
  readonly typed: ReadonlyMap<WordForm, Token>;
  readonly namesOf: (phones: Phones) => string[];
  readonly spell: (phones: Phones) => string;
}

const known = new WeakMap<Sources, ProblemSet>();

export const problemSet = (file: ParadigmFile, sources: Sources): ProblemSet =>
  cached(known, sources, () => newSet(file, sources));

/** A form without the spaces between its segments. An affricate gets a tie bar in place of its space, so that each letter keeps its column. */
const closedUp = (text: string): string =>
  text
    .replace(/(?<!\S)([ˈˌ]?[pbtdʈɖk])([fvszʃʒɕʑʂʐx][\p{M}\p{Lm}]*)(?: |$)/gu, `$1${TIE}$2`)
    .replaceAll(' ', '\u200b');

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
  findings.push(...remarksOnSettings(names, setup));

  const inventory = [...setup.language.segments];
  const partners = new Map<number, string>();
  for (const feature of ['voice', 'long'] as const)
    for (const partner of setup.declared.segments ? [] : partnersOf(setup.language, feature))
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
      ?.input.morphemes.map(({ sounds }) =>
        phonesOf(sounds.map(({ segment }) => inventory.indexOf(segment))),
      );

  const typed = new Map<WordForm, Token>();
  for (const { token, ...cell } of given) {
    const parts = partsOf(token);
    const phones = parts?.join('');
    if (phones === '' || (phones?.length ?? 0) > LIMITS.formLength)
      findings.push(syntax(token.span, `A form in a paradigm has from 1 to ${LIMITS.formLength} segments.`));
    if (!parts || !phones) continue;
    const cuts = parts.slice(1).map((_, p) => parts.slice(0, p + 1).join('').length);
    const { pieces, hasDots } = readForm(transcribed.get(token)!.token.text, setup.sounds.names);
    const dots = hasDots ? [...pieces.keys()].filter((at) => at > 0 && pieces[at].opens) : undefined;
    const prosody = prosodyIn(transcribed.get(token)!.input);
    typed.set({ ...cell, phones, cuts: [...new Set(cuts)], dots, prosody }, token);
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
  const fixedProsody = byMorpheme(
    (token) => transcribed.get(token) && prosodyIn(transcribed.get(token)!.input),
  );
  const namesOf = (phones: Phones): string[] => codesOf(phones).map((code) => inventory[code].name);
  const questions = cells.filter(({ token }) => token === '?').map(({ row, column }) => ({ row, column }));
  const segments = forms.map(({ phones }) => codesOf(phones).map((code) => inventory[code]));
  let known: Stock | undefined;
  const stock = (): Stock => (known ??= stockOf(setup, inventory, segments, partners));
  const mayPropose = !names && forms.length > 0 && inventory.length <= MOST_SEGMENTS;
  const constraints =
    names &&
    constraintsNamed(
      setup,
      uniqueBy(names, ({ text }) => usualName(text)),
    );
  const tried = mayPropose ? ownProposals(setup, inventory).map(({ name }) => name!) : [];
  if (mayPropose) findings.push(...untried(tried, setup));
  return {
    file,
    setup,
    findings: [...withSignsExplained(setup, tokens), ...findings],
    paradigms: {
      language: setup.language,
      inventory,
      questions,
      rows: rows.length,
      columns: columns.length,
      forms,
      fixed,
      fixedProsody,
    },
    stock,
    tried,
    constraints,
    typed,
    namesOf,
    spell: (phones) => namesOf(phones).join(''),
  };
}
