import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sieve } from '../../server/src/engine/eval/sieve';
import { Table } from '../../server/src/engine/eval/table';
import { winnersUnder } from '../../server/src/engine/search/parsings';
import { best, compatibleRows, rankingsFitting, upTo } from '../support/brute-force';

const SIZE = 5;
const profiles = fc.array(fc.array(fc.nat(2), { minLength: SIZE, maxLength: SIZE }), {
  minLength: 1,
  maxLength: 12,
});

test('the winners under some conditions are those of the rankings that meet them', () =>
  fc.assert(
    fc.property(profiles, compatibleRows(SIZE, 4), (marks, rows) => {
      const sieve = Sieve.of(new Table(marks.map((violations) => ({ parse: '', overt: '', violations }))));
      const having = (row, letter) => upTo(SIZE).filter((c) => row[c] === letter);
      const conditions = rows.map((row) => ({ w: having(row, 'W'), l: having(row, 'L') }));
      const expected = rankingsFitting(rows, SIZE).map((order) =>
        best(
          marks,
          order.map((c) => [c]),
        )[0].join(),
      );
      const found = winnersUnder(sieve, conditions).map((member) =>
        sieve.contenders[member].violations.join(),
      );
      expect(found.sort()).toEqual([...new Set(expected)].sort());
    }),
  ));
