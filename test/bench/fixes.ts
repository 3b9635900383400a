import { readFileSync } from 'node:fs';
import { tableaux } from './inputs';
import { lightBulb } from './keystrokes';

const SYLLABLES = [...'ptkbdgmnls'].flatMap((onset) => [...'aiu'].map((vowel) => onset + vowel));
const DEVOICED = { b: 'p', d: 't', g: 'k' };

/** Words that end in a voiced stop, under a ranking that keeps it voiced. */
function misranked(count) {
  const words = Array.from({ length: count }, (_, i) => {
    const stem = [i, i / 30, i / 900].map((n) => SYLLABLES[Math.floor(n) % 30]).join('');
    const last = 'bdg'[i % 3];
    return `/${stem}${last}/ -> [${stem}${DEVOICED[last]}]`;
  });
  const settings = [
    'segments: ipa',
    'define: *FinalVoice = [-son, +voice] #',
    'ranking: Max, Dep >> Ident(voice) >> *FinalVoice',
  ];
  return [...settings, ...words, ''].join('\n');
}

export async function fixes() {
  await lightBulb(
    'the Russian example',
    readFileSync('examples/sounds/russian.tableau', 'utf8'),
    'missing-candidate',
  );
  for (const count of [50, 2000])
    await lightBulb(
      `${count.toLocaleString('en')} words with segments`,
      misranked(count),
      'wrong-winner',
      'bench.otdata',
    );
  await lightBulb('4,000 candidates × 75 in 334 tableaux', tableaux(4000, 334), 'bounded');
}
