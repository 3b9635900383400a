import { FAMILIES } from '../../../engine/phonology/constraints/definition';
import { replacing, type Finding } from '../../../formats/finding';
import { writeName } from '../../../formats/notation/names';
import { isClose, nearest } from '../../../formats/notation/similar';
import type { FeatureNames } from '../../../formats/segments/feature-names';
import { settingEdit } from '../../../formats/edits/settings';
import { DOMAINS } from '../../../formats/segments/parser';
import { USUAL_CONSTRAINTS } from '../../../formats/segments/usual-constraints';
import { BUILT_IN } from '../../../formats/segments/usual-names';
import { isTemplate } from '../../../formats/segments/vocabulary';
import { listed, quoted, tokenAt, type Token } from '../../../formats/text';
import type { Declared } from './declared';
import type { Setup } from './setup';

/** The constraints that a file can name without defining more. */
export function knownNames(declared: Declared, { all: features }: FeatureNames): string[] {
  const applied = (name: string): string[] => features.map((feature) => name.replace('(F)', `(${feature})`));
  const defined = [...declared.definitions, ...BUILT_IN.definitions];
  return [
    ...new Set([
      ...declared.definitions.filter((each) => !isTemplate(each)).map(({ name }) => name.text),
      ...FAMILIES.filter((family) => family !== 'Ident'),
      ...['Max(C)', 'Max(V)', 'Dep(C)', 'Dep(V)'],
      ...BUILT_IN.definitions.filter((each) => !isTemplate(each)).map(({ name }) => name.text),
      ...applied('Ident(F)'),
      ...defined.filter(isTemplate).flatMap(({ name }) => applied(name.text)),
    ]),
  ];
}

/** A known name that this one may be a slip for. */
export function meantBy({ text }: Token, setup: Setup): string | undefined {
  // A slip in a family's name leaves what it is about as it is typed.
  const [, head, rest] = /^(\p{L}+)([([].*)$/u.exec(text) ?? [];
  const family = head && nearest(head, FAMILIES);
  if (family && family !== head && isClose(head, family) && setup.vocabulary.tried(family + rest))
    return family + rest;
  const guess = nearest(text, knownNames(setup.declared, setup.sounds.featureNames))!;
  return isClose(text, guess) ? guess : undefined;
}

/** What is unknown in a conjunction or an indexed name. */
function unknownPart({ text }: Token, { vocabulary }: Setup): string | undefined {
  const [, index] = /\sin\s+(\S+)$/.exec(text) ?? [];
  const parts = text
    .replace(/\sin\s+\S+$/, '')
    .split('&')
    .map((part) => part.trim());
  const unknown = parts.find(
    (part) => !vocabulary.tried(part) || (part.startsWith('*') && !vocabulary.meaningOf(tokenAt(0, 0, part))),
  );
  if (unknown)
    return parts.length > 1 || index ? `Its part ${quoted(unknown)} has no definition.` : undefined;
  const like = [...vocabulary.indices.keys()].find((each) => each.toLowerCase() === index?.toLowerCase());
  return (
    index &&
    (like
      ? `The index is spelled ${like}.`
      : `After “in” comes ${listed([...DOMAINS, ...vocabulary.indices.keys()], 'or')}. For a set of morphemes, add a line such as “index: ${index} = -ja, -lu”.`)
  );
}

export function undefinedName(name: Token, setup: Setup): Finding {
  const part = unknownPart(name, setup);
  if (part)
    return {
      code: 'unknown-constraint',
      span: name.span,
      message: `There is no constraint ${quoted(name.text)}. ${part}`,
    };
  const usual = USUAL_CONSTRAINTS.find((each) => each.name.toLowerCase() === name.text.toLowerCase());
  if (usual && usual.text !== usual.name) {
    const definition = `${name.text} = ${usual.text}`;
    return {
      code: 'unknown-constraint',
      span: name.span,
      message: `${quoted(name.text)} needs a definition. The usual one is “define: ${definition}”.`,
      fixes: [{ title: `Define ${definition}`, edits: [settingEdit(setup.document, 'define', definition)] }],
    };
  }
  const guess = meantBy(name, setup);
  const advice = guess
    ? `Did you mean ${guess}?`
    : `Define it, as in “define: ${writeName(name.text)} = [-son, +voice] in coda”.`;
  return {
    code: 'unknown-constraint',
    span: name.span,
    message: `There is no constraint ${quoted(name.text)}. ${advice}`,
    fixes: guess ? [replacing(name.span, writeName(guess))] : [],
  };
}
