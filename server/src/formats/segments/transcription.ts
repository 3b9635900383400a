/** From typed forms to the engine's inputs and outputs. */
import type { Segment } from '../../engine/phonology/features/segment';
import { INSERTED, type Input, type Output } from '../../engine/phonology/forms/form';
import { replacing, syntax, type Finding } from '../finding';
import { LIMITS } from '../limits';
import { quoted, slice, type Token } from '../text';
import type { TypedForm } from './form';
import type { Sounds } from './sounds';

/** By length: the labels of an input without subscripts. */
const POSITIONS: (readonly string[])[] = [];

function segmentsOf({ pieces }: TypedForm, sounds: Sounds): Segment[] | undefined {
  const segments = pieces.map(({ text }) => sounds.find(text));
  return segments.every((segment) => segment !== undefined) ? segments : undefined;
}

/** Nothing if it has an unknown segment. Subscripts in an input replace the numbers by place. */
export function inputOf(form: TypedForm, sounds: Sounds): Input | undefined {
  const { pieces, roots } = form;
  const segments = segmentsOf(form, sounds);
  if (!segments) return undefined;
  const morphemes = Array.from({ length: form.morphemes }, (): Segment[] => []);
  pieces.forEach(({ morpheme }, i) => morphemes[morpheme].push(segments[i]));
  const taken = new Set(pieces.map(({ label }) => label));
  let last = 0;
  const free = (): string => (taken.has(String(++last)) ? free() : String(last));
  const isPlain = pieces.every(({ label }) => !label);
  const labels = isPlain
    ? (POSITIONS[pieces.length] ??= pieces.map((_, i) => String(i + 1)))
    : pieces.map(({ label }) => label ?? free());
  return {
    morphemes: morphemes.length === 1 ? [segments] : morphemes,
    root:
      roots[0] ??
      Math.max(
        0,
        morphemes.findIndex(({ length }) => length > 0),
      ),
    labels,
  };
}

/** A form with any dot has all its dots, while a stress mark shows just one edge. */
export function outputOf(form: TypedForm, sounds: Sounds): Output | undefined {
  return segmentsOf(form, sounds)?.map((segment, i) => {
    const { opens, label } = form.pieces[i];
    return { segment, label, opens: i > 0 && (opens || form.hasDots) ? opens : undefined };
  });
}

/** What keeps a form from being read. */
export function faultIn(
  form: TypedForm,
  token: Token,
  sounds: Sounds,
  isInput: boolean,
): Finding | undefined {
  const { pieces, space, roots } = form;
  const unknown = pieces.find(({ text }) => !sounds.find(text));
  if (unknown) return sounds.unknown(slice(token, unknown.from, unknown.to));
  if (pieces.length > LIMITS.segments)
    return syntax(token.span, `A form has at most ${LIMITS.segments} segments.`);
  if (space) {
    const span = { ...token.span, start: token.span.start + space.from, end: token.span.start + space.to };
    const fixes = [
      ...(isInput ? [replacing(span, '-', 'Join the parts with -')] : []),
      replacing(span, '', 'Remove the space'),
    ];
    return syntax(span, 'A form is one word, with no space in it. A gloss stands in quotes.', ...fixes);
  }
  if (!isInput) {
    const rest = /^\[[^[\]]*\]\s+(?![\s[])/.exec(token.text)?.[0].length;
    return rest && pieces.some(({ from }) => from >= rest)
      ? syntax(slice(token, rest).span, 'A form ends at its closing bracket. A gloss stands in quotes.')
      : undefined;
  }
  if (roots.length > 1) return syntax(token.span, 'An input has one root, so just one √.');
  const twice = pieces.find(
    ({ label }, i) => label === INSERTED || (label && pieces.findIndex((other) => other.label === label) < i),
  );
  return (
    twice &&
    syntax(
      slice(token, twice.from, twice.to).span,
      `${quoted(twice.text)} needs a subscript of its own, from ₁ upward.`,
    )
  );
}
