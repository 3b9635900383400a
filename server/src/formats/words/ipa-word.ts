import { quoted } from '../text';
import { ACCENT, among, conceivably, cut, divided, unaccented, withHiatus, type IsOnset } from './division';
import { CONVENTIONS, isNucleus, soundsOf, VOWEL, type Convention } from './phones';
import { weightsOf, type Spelling, type Syllable } from './syllable';

/** A long or doubled consonant between vowels closes one syllable and opens the next, on whichever side it is written. */
function withGeminatesShared(syllables: readonly (readonly string[])[]): string[][] {
  const shared = syllables.map((sounds) => [...sounds]);
  const isConsonant = (sound = ''): boolean => sound !== '' && !VOWEL.test(sound) && !isNucleus(sound);
  shared.slice(1).forEach((next, i) => {
    const own = shared[i];
    const [last, first] = [own.at(-1)!, next[0]];
    if (isConsonant(first) && (first.includes('ː') || first[0] === next[1]?.[0]) && last?.[0] !== first[0])
      own.push(first.replace('ː', ''));
    else if (isConsonant(last) && last.includes('ː')) own.splice(-1, 1, last.replace('ː', ''));
    else if (isConsonant(last) && last[0] === own.at(-2)?.[0] && !isConsonant(first)) own.pop();
  });
  return shared;
}

/** Each syllable's vowels and final consonants, as in VVC. Empty where it has no vowel. */
function rhymesOf(letters: readonly string[], flipped?: Convention): string[] {
  return withGeminatesShared(letters.map((each) => soundsOf(each, flipped))).map((sounds) =>
    sounds
      .slice(sounds.some(isNucleus) ? sounds.findIndex(isNucleus) : sounds.length)
      .map((sound) => (isNucleus(sound) || VOWEL.test(sound) ? 'V' : 'C').repeat(sound.includes('ː') ? 2 : 1))
      .join(''),
  );
}

const APOSTROPHE = /['’‘′ʹ´]/g;
const NO_EJECTIVE = /(?<![ptʈckqsʃɬ])['’‘′ʹ´]/;

/**
 * Reads a word such as `ˌma.kaˈro.ni` or `màkaróni`, which its feet have cut into stretches.
 * Where sources differ on a spelling, `doubts` gets how it was read.
 */
export function readIpaWord(
  stretches: readonly string[],
  { weightRules, onsets = () => new Set() }: Spelling,
  doubts: string[],
): Syllable[][] | string {
  const written = stretches.join('');
  // Beside a true stress mark, an apostrophe is an ejective's, and an accent a tone's.
  const isAccented =
    !written.includes('ˈ') && !NO_EJECTIVE.test(written) && written.normalize('NFD').search(ACCENT) >= 0;
  const marked = stretches.map((stretch) =>
    stretch.replace(APOSTROPHE, isAccented || written.includes('ˈ') ? 'ʼ' : 'ˈ').replace(/[,‚ˏ]/g, 'ˌ'),
  );
  if (written.includes(',')) doubts.push('A comma is read as secondary stress.');
  const pieces = marked.map((stretch) => cut(stretch, doubts));
  const dividedBy = (isOnset: IsOnset): string[][] =>
    pieces.map((own) =>
      own
        .flatMap((piece) => divided(piece, isOnset, isAccented))
        .map((part) => (isAccented ? unaccented(part) : part)),
    );
  const groups = dividedBy(among(onsets));
  const isDoublyMarked = (piece: string): boolean =>
    piece.startsWith('ˌ') && divided(piece, among(onsets), true)[0].normalize('NFD').includes('\u0301');
  if (isAccented && pieces.flat().some(isDoublyMarked))
    doubts.push('A syllable with both ˌ and an acute accent is read as having the primary stress.');
  const parts = groups.flat();
  const lettersOf = (some: readonly string[]): string[] => some.map((part) => part.replace(/^[ˈˌ]/, ''));
  const letters = lettersOf(parts);
  const rhymes = rhymesOf(letters);
  const faulty = rhymes.findIndex((rhyme) => rhyme === '' || rhyme.includes('CV'));
  if (faulty >= 0)
    return rhymes[faulty] === ''
      ? `The syllable ${quoted(parts[faulty])} has no vowel. Mark a syllabic consonant, as in n̩.`
      : `${quoted(parts[faulty])} is more than one syllable. Put a dot or a stress mark before each.`;

  const weights = weightsOf(rhymes, weightRules);
  const differ = (others: readonly string[]): boolean =>
    weightsOf(others, weightRules).join() !== weights.join();
  const word = marked.join('');
  const plain = word.normalize('NFD').toLowerCase();
  for (const convention of CONVENTIONS)
    if (plain.search(convention.pattern) >= 0 && differ(rhymesOf(letters, convention)))
      doubts.push(convention.message);
  if (parts.length > pieces.flat().length) {
    const widely = dividedBy((cluster) => among(onsets)(cluster) || conceivably(cluster));
    if (differ(rhymesOf(lettersOf(widely.flat()))))
      doubts.push(
        'Two consonants between vowels, such as br or sh, are divided between them. If both open the syllable, put a dot before them.',
      );
  }
  if (!word.includes('.') && letters.some((each) => withHiatus(each) !== each))
    doubts.push('Vowels side by side are read as one syllable. To be sure, give the word its dots.');
  const stray = /[^\p{L}\p{M}.:꞉∶：?7=+‿˞˥-˩-]/u.exec(word.replace(/[<⟨]([^<>⟨⟩]+)[>⟩]$/, '$1'));
  if (stray) doubts.push(`${quoted(stray[0])} is no sound, and is passed over.`);
  const syllables = parts.map((part, i): Syllable => ({
    letters: letters[i],
    stress: part.startsWith('ˈ') ? '1' : part.startsWith('ˌ') ? '2' : '',
    rhyme: rhymes[i],
    weight: weights[i],
  }));
  return groups.map(({ length }) => syllables.splice(0, length));
}
