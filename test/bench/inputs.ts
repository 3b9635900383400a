import { dictionary } from 'cmu-pronouncing-dictionary';
import { seeded } from './measure';

/** Aligned tableaux that C0 ≫ C1 ≫ … fits, followed by one of each fault that the first diagnostics must find. */
export function tableaux(candidates, tables, faulty = true, constraints = 75) {
  const random = seeded(1);
  const names = Array.from({ length: constraints }, (_, c) => `Con${c}`);
  const line = (first, cells) =>
    `| ${first.padEnd(10)} | ${names.map((name, c) => (cells[c] ?? '').padEnd(name.length)).join(' | ')} |\n`;
  const table = (t, rows) =>
    line(`/in${t}/`, names) + rows.map((cells, r) => line(`${r === 0 ? '-> ' : ''}c${r}`, cells)).join('');
  const blocks = Array.from({ length: tables }, (_, t) => {
    const rows = Array.from({ length: Math.round(candidates / tables) }, () =>
      names.map(() => Math.max(0, random(12) - 8)).join(''),
    ).sort();
    return table(
      t,
      rows.map((digits) => [...digits].map((marks) => '*'.repeat(marks))),
    );
  });
  const faults = [
    [['*'], ['', '*']],
    [['', '*'], ['*']],
    [['*'], []],
    [[], [], ['x']],
  ].map((rows, i) => table(`f${i}`, rows));
  return [`ranking: ${names.join(' >> ')}\n`, ...blocks, ...(faulty ? faults : [])].join('\n');
}

/** Tableaux of 20 constraints, with no winners and up to three marks in a cell. */
export function unmarked(tables, candidates) {
  const random = seeded(1);
  const names = Array.from({ length: 20 }, (_, c) => `C${c}`);
  const line = (first, cells) => `| ${first} | ${cells.join(' | ')} |\n`;
  const candidate = (_, r) =>
    line(
      `c${r}`,
      names.map(() => '*'.repeat(random(4))),
    );
  return Array.from({ length: tables }, (_, t) =>
    [line(`/in${t}/`, names), ...Array.from({ length: candidates }, candidate)].join(''),
  ).join('\n');
}

/** Random comparative rows that C0 ≫ C1 ≫ … fits. */
export function comparative(constraints, rows, seed) {
  const random = seeded(seed);
  const names = Array.from({ length: constraints }, (_, c) => `C${c}`);
  const cells = () => {
    const first = random(constraints - 1);
    const loser = first + 1 + random(constraints - first - 1);
    return names.map((_, c) =>
      c < first ? 'e' : c === first ? 'W' : c === loser ? 'L' : 'WLeee'[random(5)],
    );
  };
  return [
    `| | ${names.join(' | ')} |`,
    ...Array.from({ length: rows }, (_, r) => `| r${r} | ${cells().join(' | ')} |`),
  ].join('\n');
}

/** The CMU dictionary as stress words: one mora for a short vowel, two for a long one, and one for each coda consonant. */
export function english() {
  return Object.entries(dictionary).flatMap(([spelling, sounds]) => {
    const phones = sounds.split(' ');
    if (
      !/^[a-z]+$/.test(spelling) ||
      !/^[A-Z0-9 ]+$/.test(sounds) ||
      phones.filter((phone) => phone.endsWith('1')).length !== 1
    )
      return [];
    const nuclei = [...phones.keys()].filter((i) => /\d/.test(phones[i]));
    // Of several consonants between vowels, the first closes the syllable.
    const ends = nuclei.map((at, s) =>
      s + 1 === nuclei.length ? phones.length : at + 1 + Number(nuclei[s + 1] - at > 2),
    );
    const syllables = nuclei.map((at, s) => {
      const moras = Number(/^(IY|UW|EY|OW|AY|AW|OY|AO|AA|ER)/.test(phones[at])) + ends[s] - at;
      return (
        phones
          .slice(ends[s - 1] ?? 0, ends[s])
          .join('')
          .replace(/\d/g, '')
          .toLowerCase() +
        phones[at].at(-1).replace('0', '') +
        'LHS'[Math.min(moras, 3) - 1]
      );
    });
    return [`${syllables.join('.')}\n`];
  });
}
