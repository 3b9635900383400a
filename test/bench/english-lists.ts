/** Word lists with segments: English words, as a language with final devoicing would say them. */
import { dictionary } from 'cmu-pronouncing-dictionary';
import { grammarLine, strataOf, VOICELESS } from './devoicing';

const IPA = Object.fromEntries(
  `AA:ɑ AE:æ AH:ʌ AH0:ə AO:ɔ AW:a͡ʊ AY:a͡ɪ B:b CH:t͡ʃ D:d DH:ð EH:ɛ ER:ɚ EY:e F:f G:g HH:h IH:ɪ IY:i JH:d͡ʒ K:k L:l M:m N:n
  NG:ŋ OW:o OY:ɔ͡ɪ P:p R:ɹ S:s SH:ʃ T:t TH:θ UH:ʊ UW:u V:v W:w Y:j Z:z ZH:ʒ`
    .split(/\s+/)
    .map((pair) => pair.split(':')),
);

/** The segments that take each diacritic. */
const DIACRITICS = { ʰ: /^(p|t|k|t͡ʃ)$/, ː: /^[ɑæɔɛeiou]$/, ʲ: /^[mnlsfvbd]$/ };

/** The dictionary without its homophones, shuffled. */
function shuffledWords(random) {
  const bySound = new Map();
  for (const [gloss, entry] of Object.entries(dictionary)) {
    const phones = entry.replace(/ #.*/, '');
    if (/^[a-z]+$/.test(gloss)) bySound.set(phones.replace(/\d/g, ''), { gloss, phones: phones.split(' ') });
  }
  const words = [...bySound.values()];
  for (let i = words.length - 1; i > 0; i--) {
    const j = random(i + 1);
    [words[i], words[j]] = [words[j], words[i]];
  }
  return words;
}

/** @param hasDiacritics whether a quarter of the segments are aspirated, long or palatalized, which makes some 60 in all. */
export function englishList({ words, constraints = 10, isRanked = true, hasDiacritics = false }) {
  let state = 1;
  const random = (below) => (state = (state * 48271) % 2147483647) % below;
  const segmentOf = (phone, at, phones) => {
    const plain = IPA[phone] ?? IPA[phone.slice(0, -1)];
    const isMarked = hasDiacritics && at < phones.length - 1 && random(4) === 0;
    return plain + (Object.keys(DIACRITICS).find((sign) => isMarked && DIACRITICS[sign].test(plain)) ?? '');
  };
  const data = shuffledWords(random)
    .slice(0, words)
    .map(({ gloss, phones }) => {
      const input = phones.map(segmentOf);
      const output = input.with(-1, VOICELESS[input.at(-1)] ?? input.at(-1));
      return `/${input.join('')}/ -> [${output.join('')}] '${gloss}'\n`;
    });
  const grammar = grammarLine(strataOf(constraints, '*FinalVoice'), isRanked);
  return `segments: ipa\ndefine: *FinalVoice = [-sonorant, +voice] #\n${grammar}\n\n${data.join('')}`;
}
