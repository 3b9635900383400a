/** A seeded file of each kind, at a usual size and with ten times each of its dimensions. */
import { chainOf, grammarLine, strataOf, VOICELESS } from './devoicing';
import { tableaux } from './inputs';
import { seeded } from './measure';

const USUAL = { words: 30, length: 5, inventory: 12, constraints: 6 };

const list = (text) => text.split(/\s+/);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const withSigns = (segments, signs) =>
  [...signs].flatMap((sign) => list(segments).map((each) => each + sign));

/** The first nine consonants and three vowels are the usual inventory. Each voiced obstruent has its voiceless partner. */
const CONSONANTS = [
  ...list('p t k b d g s m n f v z ʃ ʒ θ ð t͡ʃ d͡ʒ x h ʔ q c t͡s χ ɲ ŋ l r j w ʎ ɾ ɳ ɭ ʈ'),
  ...withSigns('p t k f s m n l r x ʃ q', 'ʲʷː'),
  ...withSigns('p t k t͡ʃ q c t͡s ʈ s', 'ʰʼ'),
];
const VOWELS = [...list('a i u e o ɛ ɔ ə y ø'), ...withSigns('a i u e o ɛ ɔ ə y ø', 'ː\u0303')];

function inventoryOf({ inventory }) {
  const vowels = VOWELS.slice(0, inventory / 4);
  const consonants = CONSONANTS.slice(0, inventory - vowels.length);
  return { vowels, consonants, all: [...consonants, ...vowels] };
}

/** Distinct words of CV and CVC syllables, each within a segment of the length. */
function wordsOf(size) {
  const { vowels, consonants } = inventoryOf(size);
  const random = seeded(26);
  const pick = (some) => some[random(some.length)];
  const words = new Map();
  while (words.size < size.words) {
    const word = [];
    while (word.length < size.length - 1)
      word.push(pick(consonants), pick(vowels), ...(random(2) ? [pick(consonants)] : []));
    words.set(word.join(''), word);
  }
  return [...words.values()];
}

/** An obstruent devoices unless a vowel follows. */
const devoiced = (word) =>
  word
    .map((segment, i) => (VOWELS.includes(word[i + 1]) ? segment : (VOICELESS[segment] ?? segment)))
    .join('');

/** Sequences of a consonant and a vowel, for as many bans as are wanted. */
function sequencesOf(size) {
  const { vowels, consonants } = inventoryOf({ ...size, inventory: USUAL.inventory });
  return consonants.flatMap((c) =>
    vowels.flatMap((v) => [
      [c, v],
      [v, c],
    ]),
  );
}

/** The lines that give the segments and define the constraints, and the strata. */
function grammarOf(size) {
  const bans = sequencesOf(size).slice(0, Math.max(0, size.constraints - 40));
  const nameOf = (ban) => `No-${ban.join('')}`;
  return {
    strata: strataOf(size.constraints, '*VoicedCoda', bans.map(nameOf)),
    settings: [
      `segments: ${size.constraints > USUAL.constraints ? 'ipa' : inventoryOf(size).all.join(' ')}`,
      'define: *VoicedCoda = [-sonorant, +voice] / _ {C, #}',
      ...bans.map((ban) => `define: ${nameOf(ban)} = ${ban.join(' ')}`),
    ],
  };
}

const dataOf = (size) => wordsOf(size).map((word) => `/${word.join('')}/ -> [${devoiced(word)}]`);

const wordList = (rankingOf) => (size) => {
  const { settings, strata } = grammarOf(size);
  return { 'a.otdata': [...settings, ...rankingOf(strata), ...dataOf(size)] };
};

function countedTableaux(size) {
  const { settings, strata } = grammarOf(size);
  const tables = wordsOf(size).flatMap((word) => {
    const [input, winner] = [word.join(''), devoiced(word)];
    const rows = new Set([winner, input, word.slice(1).join(''), `${input}a`]);
    return [
      '',
      `| /${input}/ | ${strata.flat().join(' | ')} |`,
      ...[...rows].map((form, r) => `| ${r === 0 ? '-> ' : ''}${form} |`),
    ];
  });
  return { 'a.tableau': [...settings, grammarLine(strata, true), ...tables] };
}

function typedTableaux({ words, length, constraints }) {
  return { 'a.tableau': ['faithfulness: Con1, Con3', tableaux(words * length, words, false, constraints)] };
}

function finiteState(size) {
  const { vowels, consonants } = inventoryOf(size);
  const either = (some) => `[${some.map((each) => `"${each}"`).join(' | ')}]`;
  const voiced = consonants.filter((each) => VOICELESS[each]);
  const changes = voiced.flatMap((each) => [
    `"${each}":"${VOICELESS[each]}"`,
    `"${VOICELESS[each]}":"${each}"`,
  ]);
  const bans = sequencesOf(size).map(([a, b]) => [`No${a}${b}`, `${a} Unheard* ${b}`]);
  const constraints = [
    ['NoVoicedCoda', `${either(voiced)} Unheard* [C | "End"]`],
    ['Max', '"Gone"'],
    ['Dep', '"New"'],
    ['Ident', '"Changed"'],
    ['NoCluster', 'C Unheard* C'],
    ['NoHiatus', 'V Unheard* V'],
    ...bans,
  ].slice(0, size.constraints);
  const names = constraints.map(([name]) => name);
  const statements = [
    `define C ${either(consonants)}`,
    `define V ${either(vowels)}`,
    'define Unheard "Changed" | "Gone" | "New"',
    `gen [C | V | [${changes.join(' | ')}] 0:"Changed" | [C | V]:"Gone" | 0:a 0:"New"]* 0:"End"`,
    'surface [Unheard | "End"] -> 0',
    ...constraints.map(([name, pattern]) => `constraint ${name} counts ${pattern}`),
  ];
  return {
    'a.otdata': [
      'grammar: a.fsot',
      'faithfulness: Max, Dep, Ident',
      grammarLine([names.slice(0, 3), [names[3]], names.slice(4)], true),
      ...wordsOf(size).map((word) => `/${word.join('')}/ -> ${devoiced(word)}`),
    ],
    'a.fsot': statements.map((statement) => `${statement};`),
  };
}

/** Trochees from the left, of which none is on the last syllable. */
function stressWords({ words, length, inventory, constraints }) {
  const random = seeded(26);
  const rhymes = list(inventory > USUAL.inventory ? 'a an aː aːn ant' : 'a a an');
  const strata = [list('Trochee Leftmost *Clash NonFinality-Syl'), ['Parse-Syl'], ['All-Ft-Left']];
  const word = () => {
    const count = Math.max(2, length - 2 + random(3));
    const stressAt = (s) => (s === 0 ? 'ˈ' : s % 2 === 0 && s < count - 1 ? 'ˌ' : '');
    return times(count, (s) => stressAt(s) + CONSONANTS[random(9)] + rhymes[random(rhymes.length)]).join('.');
  };
  return {
    'a.otdata': [
      `constraints: ${constraints > USUAL.constraints ? 'textbook' : strata.flat().join(', ')}`,
      `weights: heavy = VV, VC${inventory > USUAL.inventory ? '; superheavy = VVC, VCC' : ''}`,
      grammarLine(strata, true),
      ...times(words, word),
    ],
  };
}

function paradigms(size) {
  const { settings, strata } = grammarOf(size);
  const rows = wordsOf(size).map((stem, s) => {
    const forms = [[], ['a'], ['u', 'm']].map((suffix) => devoiced([...stem, ...suffix]));
    return `| 'w${s}' | ${forms.join(' | ')} |`;
  });
  const given = size.constraints > USUAL.constraints ? [...settings, grammarLine(strata, false), ''] : [];
  return { 'a.paradigm': [...given, '| | nom | gen | dat |', ...rows] };
}

/**
 * For each kind: its files by name, of which the first is the main one; how its usual size differs; and what stands in for a
 * dimension that cannot grow tenfold, or null if nothing does.
 */
const KINDS = {
  typed: { files: typedTableaux, instead: { length: '50 candidates a tableau', inventory: null } },
  tableaux: { files: countedTableaux },
  ranked: { files: wordList((strata) => [grammarLine(strata, true)]) },
  unranked: { files: wordList((strata) => [grammarLine(strata, false)]) },
  stress: {
    files: stressWords,
    usual: { length: 3 },
    instead: {
      length: '30 syllables',
      inventory: 'three weights, for two',
      constraints: 'the textbook set, for 6',
    },
  },
  fsot: { files: finiteState },
  serial: { files: wordList((strata) => ['derivation: serial', grammarLine(strata, true)]) },
  levels: {
    files: wordList(([[trigger, ...top], middle, bottom]) => [
      `level: stem = ${chainOf([top, middle, [trigger, ...bottom]])}`,
      `level: word = ${chainOf([[trigger, ...top], middle, bottom])}`,
    ]),
  },
  paradigms: {
    files: paradigms,
    usual: { words: 15, length: 3 },
    instead: { constraints: '60 given constraints, for none' },
  },
};

const UNITS = {
  words: 'words',
  length: 'segments a word',
  inventory: 'segments in all',
  constraints: 'constraints',
};

export const KIND_NAMES = Object.keys(KINDS);

/** A kind's sizes, the usual one first. Each has its name, its description, and the lines of its files. */
export function sizesOf(kind) {
  const { files, usual: own, instead = {} } = KINDS[kind];
  const usual = { ...USUAL, ...own };
  const larger = Object.keys(USUAL)
    .filter((name) => instead[name] !== null)
    .map((name) => ({
      name,
      about: instead[name] ?? `${10 * usual[name]} ${UNITS[name]}`,
      files: files({ ...usual, [name]: 10 * usual[name] }),
    }));
  return [{ name: 'usual', about: 'the usual size', files: files(usual) }, ...larger];
}
