/** What the headings of a table of paradigms look like. */
export const GLOSS_HEADING =
  /^(.*\b(gloss(es)?|meanings?|translations?)|english|#|stems?|roots?|words?|lexemes?|lemmas?|nouns?|verbs?|no\.?|)$/i;
/** The headings of glosses that could also stand over forms. */
export const PART_HEADING = /^(stem|root|word|noun|verb)s?$/i;
export const NOTE_HEADING = /^(notes?|remarks?|comments?|sources?|pages?|speakers?|id|freq(uency)?|count)$/i;

const TERMS = [
  ...'sg sing singular pl plur plural du dual masc masculine fem feminine neut neuter'.split(' '),
  ...'nom gen dat acc voc loc abl erg abs inst instr poss def indef definite indefinite dim'.split(' '),
  ...'pres present past pst prs fut future perf perfect impf imperfect aorist inf imp participle'.split(' '),
  ...'bare base plain simple isolation citation form first second third'.split(' '),
  String.raw`\p{L}{3,}[st]ive`,
];
const TERM = new RegExp(String.raw`(?<![\p{L}\p{M}])(${TERMS.join('|')})(?![\p{L}\p{M}])`, 'iu');

export const namesInflection = (text: string): boolean => TERM.test(text);

/** Whether a heading names an affix, as in “/-a/”, “no-” or “with -ən”. In a form, hyphens stand between letters. */
export const namesAffix = (text: string): boolean => /(^|[\s/])-[\p{L}∅]|\p{L}-($|[\s/…])/u.test(text);

/** Whether a cell is a label and not a form: it names an inflection or an affix, or has a capital or a digit. */
export const isLabel = (text: string): boolean =>
  namesInflection(text) || namesAffix(text) || /^(?!#|N\/?A$).*[\p{Lu}\d_]/u.test(text);
