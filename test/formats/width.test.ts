import { expect, test } from 'vitest';
import { widthOf } from '../../server/src/formats/width';

test.each([
  ['t͡ʃa', 3],
  ['ã̰ː', 2],
  ['kʰa', 3],
  ['☞ a', 3],
  ['שָׁלוֹם', 4],
  ['a\u200bb', 2],
  ['한글', 4],
  ['한글'.normalize('NFD'), 4],
])('%s takes %d columns', (text, columns) => expect(widthOf(text)).toBe(columns));
