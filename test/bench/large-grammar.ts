import { agree, allContenders, cost, file, number, otlab, row, seeded } from './measure';

/** Natural classes by feature. Gen writes a feature's name after a segment that has changed in it. */
const CONSONANTS = {
  Place: { labial: 'pbmfvw', coronal: 'tdnszlrθð', palatal: 'cɟɲʃʒjʎ', dorsal: 'kgŋxɣ', glottal: 'ʔhɦ' },
  Manner: { stop: 'pbtdcɟkgʔ', fricative: 'fvszθðʃʒxɣhɦ', nasal: 'mnɲŋ', liquid: 'lrʎ', glide: 'jw' },
  Voice: { voiceless: 'ptckʔfsθʃxh', voiced: 'bdɟgvzðʒɣɦmnɲŋlrʎjw' },
};
const VOWELS = {
  Height: { high: 'iyɨu', mid: 'eøəo', low: 'æa' },
  Back: { front: 'iyeøæ', central: 'ɨə', back: 'uoa' },
  Round: { round: 'yuøo', plain: 'iɨeəæa' },
};
const FEATURES = Object.keys({ ...CONSONANTS, ...VOWELS });

/** From the highest to the lowest. `_` is whatever is not heard. */
const CONSTRAINTS = {
  NoFinalVoice: 'Voiced _ "End"',
  NoCluster: 'Consonant _ Consonant',
  NoHiatus: 'Vowel _ Vowel',
  Max: '"Gone"',
  IdentPlace: '"Place"',
  IdentManner: '"Manner"',
  IdentHeight: '"Height"',
  IdentBack: '"Back"',
  IdentRound: '"Round"',
  Dep: '"New"',
  IdentVoice: '"Voice"',
  Agree: 'Voiced _ voiceless | voiceless _ Voiced',
  NoVoice: 'Voiced',
  NoDorsal: 'dorsal',
  NoCoda: 'Consonant _ "End"',
  NoMid: 'mid',
  PostNasal: 'nasal _ voiceless',
  NoFricative: 'fricative',
  Lenition: 'Vowel _ voiceless _ Vowel',
  Harmony: 'front [Consonant | Unheard]* back | back [Consonant | Unheard]* front',
};

const either = (items) => `[${[...items].join(' | ')}]`;
const classesOf = (features): [string, string][] => Object.values(features).flatMap(Object.entries);
const segmentsOf = (features) => [...new Set(classesOf(features).flatMap(([, members]) => [...members]))];

/** Each segment may become any other that differs from it in some feature. */
function changesWithin(features) {
  const segments = segmentsOf(features);
  const differing = (a, b) =>
    Object.keys(features).filter((name) =>
      Object.values<string>(features[name]).some((members) => members.includes(a) !== members.includes(b)),
    );
  return segments.flatMap((from) =>
    segments
      .filter((to) => differing(from, to).length > 0)
      .map((to) => [`${from}:${to}`, ...differing(from, to).map((name) => `0:"${name}"`)].join(' ')),
  );
}

function grammarText() {
  const statements = [
    ...[CONSONANTS, VOWELS].flatMap(classesOf).map(([name, members]) => `define ${name} ${either(members)}`),
    `define Consonant ${either(segmentsOf(CONSONANTS))}`,
    `define Vowel ${either(segmentsOf(VOWELS))}`,
    'define Segment Consonant | Vowel',
    'define Voiced voiced & [stop | fricative]',
    `define Unheard ${either([...FEATURES, 'New', 'Gone'].map((name) => `"${name}"`))}`,
    `define Change ${either([CONSONANTS, VOWELS].flatMap(changesWithin))}`,
    'gen [Segment | Change | Segment:"Gone" | 0:Segment 0:"New"]* 0:"End"',
    'surface [Unheard | "End"] -> 0',
    ...Object.entries(CONSTRAINTS).map(
      ([name, pattern]) => `constraint ${name} counts ${pattern.replaceAll('_', 'Unheard*')}`,
    ),
  ];
  return statements.map((statement) => `${statement};\n`).join('');
}

/** Words of ten segments. Consonants and vowels alternate, but for one segment in five. */
function inputs(count) {
  const random = seeded(2002);
  const kinds = [CONSONANTS, VOWELS].map(segmentsOf);
  const segmentAt = (_, place) => {
    const kind = kinds[(place + Number(random(5) === 0)) % 2];
    return kind[random(kind.length)];
  };
  return Array.from({ length: count }, () => `/${Array.from({ length: 10 }, segmentAt).join('')}/`);
}

const wordList = (...lines) => file('large.otdata', ['grammar: large.fsot', ...lines].join('\n'));

/** 40 segments and 20 constraints, with a Gen that deletes, inserts and changes. */
export function largeGrammar() {
  file('large.fsot', grammarText());
  const ranked = ['--hierarchy', file('large.hierarchy', Object.keys(CONSTRAINTS).join(' >> '))];
  const onOneCore = (args, options?) => otlab([...args, '--jobs', 1], options);

  const few = onOneCore(['eval', wordList(...inputs(200)), ...ranked]);
  row('Large grammar: `eval` of 200 words', cost(few), '2 s, 200 MB', few.wall <= 2 && few.memory <= 200);
  const many = onOneCore(['eval', wordList(...inputs(2000)), ...ranked], { repeats: 1 });
  row(
    'Large grammar: `eval` of ten times the words',
    `${number(many.memory / few.memory)} × the memory (${cost(many)})`,
    '2 ×',
    many.memory <= 2 * few.memory,
  );

  const data = wordList(
    ...few.json.results.slice(0, 20).map(({ input, winners }) => `${input} -> ${winners[0].overt}`),
  );
  for (const command of ['check', 'learn']) {
    const run = onOneCore([command, data]);
    agree(
      command === 'learn' ? run.json.converged : run.json.consistent,
      `${command} rejects the winners that eval found`,
    );
    row(`Large grammar: \`${command}\` of 20 data`, cost(run), '2 s', run.wall <= 2);
  }

  const runs = inputs(9)
    .map((input) => allContenders(wordList(input)))
    .sort((a, b) => a.wall - b.wall);
  for (const [which, run] of Object.entries({ median: runs[4], slowest: runs[8] }))
    row(
      `Large grammar: \`contenders\` of one word, the ${which} of nine`,
      `${cost(run)}; ${run.json.results[0].contenders.length.toLocaleString('en')} listed`,
      '2 s',
      run.wall <= 2,
    );
}
