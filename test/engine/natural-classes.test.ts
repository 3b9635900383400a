import fc from 'fast-check';
import { expect, test } from 'vitest';
import { smallestClass } from '../../server/src/engine/phonology/features/natural-classes';
import '../support/seed';

/** From the most usual. */
const FEATURES = ['syllabic', 'sonorant', 'continuant', 'nasal', 'voice', 'labial', 'coronal', 'dorsal'];

const segmentOf = (signs, features = FEATURES) => ({
  name: signs.join(''),
  features: new Map(signs.flatMap((sign, f) => (sign === '0' ? [] : [[features[f], sign]]))),
});
const membersOf = (values, inventory) =>
  inventory.filter(({ features }) => values.every(({ feature, sign }) => features.get(feature) === sign));
const rankOf = (values) => values.reduce((total, { feature }) => total + FEATURES.indexOf(feature), 0);

const ALL_BUNDLES = FEATURES.reduce(
  (bundles, feature) =>
    bundles.flatMap((some) => [some, ...['+', '-'].map((sign) => [...some, { feature, sign }])]),
  [[]],
);

test('the class is the smallest, and its description the shortest and most usual, of all that there are', () => {
  const row = fc.array(fc.constantFrom(...'+++++---0'), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(
      fc.array(row, { minLength: 3, maxLength: 30, size: 'max' }),
      fc.integer({ min: 1, max: 3 }),
      (rows, count) => {
        const inventory = [...rows, [...'--------']].map((signs) => segmentOf(signs));
        const chosen = inventory.slice(0, count);
        const [best] = ALL_BUNDLES.filter((values) => membersOf(values, chosen).length === count)
          .map((values) => ({ values, members: membersOf(values, inventory) }))
          .sort(
            (a, b) =>
              a.members.length - b.members.length ||
              a.values.length - b.values.length ||
              rankOf(a.values) - rankOf(b.values),
          );
        const { values, others, isShortest } = smallestClass(chosen, inventory);
        expect([...chosen, ...others]).toEqual(best.members);
        expect(membersOf(values, inventory)).toEqual(best.members);
        expect([values.length, rankOf(values), isShortest]).toEqual([
          best.values.length,
          rankOf(best.values),
          true,
        ]);
      },
    ),
  );
});

test('a search that is cut short says so, and its description is still right', () => {
  const features = Array.from({ length: 120 }, (_, f) => `f${f}`);
  const rows = fc.sample(fc.array(fc.constantFrom(...'+++++++-'), { minLength: 120, maxLength: 120 }), {
    numRuns: 200,
    unbiased: true,
  });
  const inventory = [features.map(() => '+'), ...rows].map((signs) => segmentOf(signs, features));
  for (const effort of [0, undefined]) {
    const { values, isShortest } = smallestClass([inventory[0]], inventory, effort);
    expect([isShortest, membersOf(values, inventory)]).toEqual([false, [inventory[0]]]);
  }
});
