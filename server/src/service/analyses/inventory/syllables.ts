/** The kinds of syllable in a list of stress words, and how often each is stressed. */
import { groupBy } from '../../../engine/lists';
import type { Syllable } from '../../../formats/words/syllable';
import type { Block } from '../../../protocol';
import { table } from '../../views/blocks';

type Kind = Pick<Syllable, 'weight' | 'rhyme'> & Record<'primary' | 'secondary' | 'unstressed', number>;

export function kindsOf(syllables: readonly Syllable[]): Kind[] {
  return [
    ...groupBy(syllables, ({ weight, rhyme = '' }) => `${'LHS'.indexOf(weight)} ${rhyme.length} ${rhyme}`),
  ]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, alike]) => {
      const count = (wanted: string): number => alike.filter(({ stress }) => stress === wanted).length;
      const [{ weight, rhyme }] = alike;
      return { weight, rhyme, primary: count('1'), secondary: count('2'), unstressed: count('') };
    });
}

export const syllableTable = (kinds: readonly Kind[]): Block =>
  table(
    ['Syllables', 'Primary stress', 'Secondary stress', 'No stress mark'],
    kinds.map(({ weight, rhyme, primary, secondary, unstressed }) => ({
      cells: [
        rhyme ? `${weight}, with the rhyme ${rhyme}` : weight,
        ...[primary, secondary, unstressed].map(String),
      ],
    })),
  );
