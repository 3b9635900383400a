import { expect, test } from 'vitest';
import { applyEdits, brief, findings, json, lines, words } from '../support/service';

const list = (...data) => words('segments: ipa', 'ranking: *LongVowel >> Ident(long)', ...data);

test('a macron is length, and each line that has one is named', async () => {
  const file = list('/pāta/ -> [pata]', '/kita/', '/tōki/'.normalize('NFD'));
  const { results, readAs } = await json('eval', file);
  expect(results.map(({ winners }) => winners[0].overt)).toEqual(['pata', 'kita', 'toki']);
  expect(readAs).toEqual([expect.stringMatching(/macron is read as length.* lines 3 and 5/)]);
  expect(brief(await findings(list('/pāta/ -> [pāta]'), 'wrong-winner'))).toEqual(['3 wrong-winner']);
});

test('ā, aː and a: are one segment, and Gen spells a long vowel as the file does', async () => {
  const file = words('segments: ipa', 'ranking: *a#, *i# >> Ident(long)', '/pāta/ -> [paːta:]', '/pāti/');
  expect(await findings(file, 'wrong-winner', 'uncounted')).toEqual([]);
  const plain = words('segments: ipa', 'ranking: *i# >> Ident(long)', '/pāti/');
  expect((await json('eval', plain)).results[0].winners[0].overt).toBe('pātī');
});

test('a macron is length in a tableau and in a pattern', async () => {
  const text = lines('segments: ipa', '', '| /pā/ | *V̄ | Ident(long) |', '| -> pa | | * |', '| pā | * | |');
  expect(brief(await findings(text))).toEqual(['3 read-as']);
});

test('beside a length mark, a macron is a tone', async () => {
  const notes = await findings(list('/pāːta/'), 'read-as');
  expect(notes.map(({ message }) => message)).toEqual([expect.stringMatching(/tone.* passed over/)]);
});

test('the fix writes ː, and keeps an accent', async () => {
  const [text] = Object.values(list('/pā́tō/'));
  const note = (await findings({ 'a.otdata': text })).find(({ message }) => message.includes('macron'));
  expect(applyEdits(text, note.fixes[0].edits)).toContain('/páːtoː/');
});

test('a list of three tones is mended by writing the mid one with its letter', async () => {
  const file = words('segments: ipa', 'ranking: Max >> NoCoda', '/bá-lā/ -> [bálá]');
  const { edits } = (await findings(file, 'read-as'))
    .flatMap(({ fixes }) => fixes)
    .find(({ title }) => title.includes('˧'));
  const text = applyEdits(file['test.otdata'], edits);
  expect(text).toContain('/bá-la˧/');
  expect((await json('learn', words(text))).converged).toBe(true);
});
