import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { best, permutations, stressInputs, stressParses, upTo } from '../support/brute-force';
import { hasShared, read, shared } from '../support/files';
import { analyse, json, words } from '../support/service';
import { lamontsGrammars, lamontsSpelling, LAMONT } from '../support/lamont';
import { draftDerivations } from '../../server/src/service/study/load';
import { Derivation } from '../../server/src/engine/derivations/derive';
import { fromOrder } from '../../server/src/engine/ot/hierarchy';
import { sourcesOf } from '../support/service';

const RUNS = { numRuns: Number(process.env.RUNS ?? 25) };

// A brute force over strings of p, b and a.
const MARKEDNESS = {
  '*CC': /(?=[pb][pb])/g,
  '*VV': /(?=aa)/g,
  '*b#': /b$/g,
  '*V#': /a$/g,
  '*apa': /(?=apa)/g,
  '*pb': /(?=pb)/g,
  '*#p': /^p/g,
};
const FLIPPED = { p: 'b', b: 'p' };
const marked = (form, faith) => ({
  form,
  marks: {
    Max: 0,
    Dep: 0,
    'Ident(voice)': 0,
    ...faith,
    ...Object.fromEntries(
      Object.entries(MARKEDNESS).map(([name, pattern]) => [name, form.match(pattern)?.length ?? 0]),
    ),
  },
});
const allowed = (all, names) =>
  all.filter(({ marks }) =>
    ['Max', 'Dep', 'Ident(voice)'].every((name) => names.includes(name) || marks[name] === 0),
  );
const winning = (all, order) => [
  ...new Set(best(allowed(all, order), order, ({ marks }) => marks).map(({ form }) => form)),
];

function stepsOf(form) {
  const spliced = (i, length, text) => form.slice(0, i) + text + form.slice(i + length);
  return [
    marked(form),
    ...upTo(form.length).map((i) => marked(spliced(i, 1, ''), { Max: 1 })),
    ...upTo(form.length + 1).map((i) => marked(spliced(i, 0, 'a'), { Dep: 1 })),
    ...upTo(form.length).flatMap((i) =>
      FLIPPED[form[i]] ? marked(spliced(i, 1, FLIPPED[form[i]]), { 'Ident(voice)': 1 }) : [],
    ),
  ];
}

const chainsOf = (form, order) =>
  winning(stepsOf(form), order).flatMap((next) =>
    next === form ? [[form]] : chainsOf(next, order).map((rest) => [form, ...rest]),
  );
const endsOf = (form, order) => [...new Set(chainsOf(form, order).map((chain) => chain.at(-1)))].sort();

/** Every candidate of a parallel Gen that deletes and changes voice. */
const candidatesOf = (form) =>
  [...form]
    .reduce(
      (all, sound) =>
        all.flatMap(([text, lost, changed]) => [
          [text + sound, lost, changed],
          [text, lost + 1, changed],
          ...(FLIPPED[sound] ? [[text + FLIPPED[sound], lost, changed + 1]] : []),
        ]),
      [['', 0, 0]],
    )
    .map(([text, lost, changed]) => marked(text, { Max: lost, 'Ident(voice)': changed }));

const forms = fc
  .array(fc.constantFrom('p', 'b', 'a'), { minLength: 1, maxLength: 4 })
  .map((all) => all.join(''));
const constraints = (faithfulness, size) =>
  fc
    .tuple(
      fc.shuffledSubarray(faithfulness, { minLength: 2, maxLength: 2 }),
      fc.shuffledSubarray(Object.keys(MARKEDNESS), { minLength: size - 2, maxLength: size - 2 }),
    )
    .chain((both) => fc.shuffledSubarray(both.flat(), { minLength: size }));
const inputs = fc.uniqueArray(forms, { minLength: 1, maxLength: 3 });
const HEAD = ['segments: p b a', 'inserts: a'];
const datum = (input, output) => `/${input}/ -> [${output || '∅'}]`;
const refines = (order, strata) =>
  strata.flat().length > 0 &&
  strata.every(
    (stratum, i) =>
      i === 0 || strata[i - 1].every((a) => stratum.every((b) => order.indexOf(a) < order.indexOf(b))),
  );

async function holdsAsTableaux(files) {
  const { consistent, diagnostics } = await json('check', (await analyse('tableaux', files)).output());
  expect([consistent, diagnostics.filter(({ severity }) => severity === 'error')]).toEqual([true, []]);
}

describe('Harmonic Serialism over segments', () => {
  const systems = constraints(['Max', 'Dep', 'Ident(voice)'], 5);
  const serial = (...text) => words(...HEAD, 'derivation: serial', ...text);

  test('has the derivations of a brute force', () =>
    fc.assert(
      fc.asyncProperty(systems, inputs, async (order, all) => {
        const { results } = await json(
          'eval',
          serial(`ranking: ${order.join(' >> ')}`, ...all.map((input) => `/${input}/`)),
        );
        expect(results.map(({ derivations }) => derivations.sort())).toEqual(
          all.map((input) => chainsOf(input, order).sort()),
        );
      }),
      RUNS,
    ));

  test('has, under strata, the derivations of all their orders', () =>
    fc.assert(
      fc.asyncProperty(systems, forms, fc.integer({ min: 1, max: 4 }), async (names, input, cut) => {
        const strata = [names.slice(0, cut), names.slice(cut)];
        const ranking = strata.map((stratum) => stratum.join(', ')).join(' >> ');
        const { results } = await json('eval', serial(`ranking: ${ranking}`, `/${input}/`));
        const expected = permutations(names)
          .filter((order) => refines(order, strata))
          .flatMap((order) => chainsOf(input, order));
        expect(new Set(results[0].derivations.map(String))).toEqual(new Set(expected.map(String)));
      }),
      RUNS,
    ));

  test('judges the tableau of a step as a brute force does', async () => {
    const verdicts = new Set();
    await fc.assert(
      fc.asyncProperty(systems, forms, fc.nat(), async (order, input, pick) => {
        const rows = allowed(stepsOf(input), order);
        const { form } = rows[pick % rows.length];
        const { diagnostics } = await json(
          'check',
          [...HEAD, 'derivation: serial', `ranking: ${order.join(' >> ')}`, '', 'Step 1']
            .concat(`| /${input}/ | ${order.join(' | ')} |`, `| -> ${form || '∅'} |`)
            .join('\n'),
        );
        const wins = winning(rows, order).includes(form);
        expect(diagnostics.every(({ severity }) => severity !== 'error')).toBe(wins);
        verdicts.add(wins);
      }),
      RUNS,
    );
    expect(verdicts.size).toBe(2);
  });

  test('writes tableaux of its steps that hold', () =>
    fc.assert(
      fc.asyncProperty(systems, inputs, (order, all) =>
        holdsAsTableaux(
          serial(
            `ranking: ${order.join(' >> ')}`,
            ...all.map((input) => datum(input, endsOf(input, order)[0])),
          ),
        ),
      ),
      RUNS,
    ));

  test('has its typology', () =>
    fc.assert(
      fc.asyncProperty(systems, inputs, async (names, all) => {
        const { languages } = await json(
          'typology',
          serial(`constraints: ${names.join(', ')}`, ...all.map((input) => `/${input}/`)),
        );
        const expected = permutations(names).map((order) =>
          all
            .map((input) =>
              endsOf(input, order)
                .map((form) => form || '∅')
                .join(' ~ '),
            )
            .join(),
        );
        expect(languages.map(({ winners }) => winners.join()).sort()).toEqual([...new Set(expected)].sort());
      }),
      RUNS,
    ));

  test('is learnt just when some ranking derives the data, and argued from all that do', () =>
    fc.assert(
      fc.asyncProperty(systems, inputs, fc.boolean(), async (names, all, isSpoilt) => {
        const heard = all.map(
          (input, i) => endsOf(input, isSpoilt && i === 0 ? names.toReversed() : names)[0],
        );
        const files = serial(
          `constraints: ${names.join(', ')}`,
          ...all.map((input, i) => datum(input, heard[i])),
        );
        const orders = permutations(names);
        const strictly = orders.filter((order) =>
          all.every((input, i) => endsOf(input, order).join('|') === heard[i]),
        );
        const fitting =
          strictly.length > 0
            ? strictly
            : orders.filter((order) => all.every((input, i) => endsOf(input, order).includes(heard[i])));
        const { converged, strata } = await json('learn', files);
        expect([converged, (await json('check', files)).consistent]).toEqual([
          fitting.length > 0,
          fitting.length > 0,
        ]);
        expect(
          orders.filter((order) => converged && refines(order, strata) && !fitting.includes(order)),
        ).toEqual([]);
        const pairs = names.flatMap((a) => names.map((b) => [a, b]));
        expect((await json('arguments', files)).necessary.sort()).toEqual(
          pairs
            .filter(([a, b]) => converged && fitting.every((order) => order.indexOf(a) < order.indexOf(b)))
            .sort(),
        );
      }),
      RUNS,
    ));
});

describe('Stratal OT', () => {
  const levels = constraints(['Max', 'Ident(voice)'], 4).chain((names) =>
    fc.tuple(fc.constant(names), fc.shuffledSubarray(names, { minLength: 4 })),
  );
  const stems = fc.uniqueArray(fc.tuple(forms, fc.constantFrom('a', 'p', 'b')), {
    minLength: 1,
    maxLength: 3,
    selector: String,
  });
  const outputsOf = ([stem, suffix], [first, second]) =>
    [
      ...new Set(
        winning(candidatesOf(stem), first).flatMap((form) => winning(candidatesOf(form + suffix), second)),
      ),
    ].sort();
  const inputOf = ([stem, suffix]) => `[${stem}]-${suffix}`;

  test('has the outputs of a brute force', () =>
    fc.assert(
      fc.asyncProperty(levels, stems, async (orders, all) => {
        const lines = orders.map((order, i) => `level: L${i} = ${order.join(' >> ')}`);
        const { results } = await json(
          'eval',
          words(...HEAD, ...lines, ...all.map((word) => `/${inputOf(word)}/`)),
        );
        expect(results.map(({ winners }) => winners.map(({ overt }) => overt).sort())).toEqual(
          all.map((word) => outputsOf(word, orders)),
        );
      }),
      RUNS,
    ));

  test('writes tableaux of its levels that hold', () =>
    fc.assert(
      fc.asyncProperty(levels, stems, (orders, all) =>
        holdsAsTableaux(
          words(
            ...HEAD,
            ...orders.map((order, i) => `level: L${i} = ${order.join(' >> ')}`),
            ...all.map((word) => datum(inputOf(word), outputsOf(word, orders)[0])),
          ),
        ),
      ),
      RUNS,
    ));

  const unranked = (names, ...text) =>
    words(...HEAD, `constraints: ${names.join(', ')}`, 'level: stem', 'level: word', ...text);
  const pairsOfOrders = (names) =>
    permutations(names).flatMap((first) => permutations(names).map((second) => [first, second]));

  test('has the typology of all the rankings of both levels', () =>
    fc.assert(
      fc.asyncProperty(levels, stems, async ([names], all) => {
        const languageOf = (pair) =>
          all.map((word) =>
            outputsOf(word, pair)
              .map((form) => form || '∅')
              .join(' ~ '),
          );
        const files = unranked(names, ...all.map((word) => `/${inputOf(word)}/`));
        const { languages } = await json('typology', files);
        expect(languages.map(({ winners }) => String(winners)).sort()).toEqual(
          [...new Set(pairsOfOrders(names).map(languageOf).map(String))].sort(),
        );
        for (const { winners, levels: own } of languages)
          expect(languageOf(own.map(({ strata }) => strata.flat()))).toEqual(winners);
      }),
      RUNS,
    ));

  test('is argued from all the rankings of both levels that fit', async () => {
    let choices = 0;
    await fc.assert(
      fc.asyncProperty(levels, stems, async (orders, all) => {
        const [names] = orders;
        const heard = all.map((word) => outputsOf(word, orders)[0]);
        const every = pairsOfOrders(names);
        const those = (fits) =>
          every.filter((pair) => all.every((word, i) => fits(outputsOf(word, pair), i)));
        const strictly = those((outputs, i) => outputs.join('|') === heard[i]);
        const fitting = strictly.length > 0 ? strictly : those((outputs, i) => outputs.includes(heard[i]));
        const found = await json(
          'arguments',
          unranked(names, ...all.map((word, i) => datum(inputOf(word), heard[i]))),
        );
        const meets = (order, row) => row[order.find((name) => name in row)] === 'W';
        const isAllowed = (pair) =>
          found.analyses.some(({ levels: own }) =>
            own.every(({ basis }, level) => basis.every((row) => meets(pair[level], row))),
          );
        expect(every.filter(isAllowed)).toEqual(fitting);

        const heldBy = (some) =>
          names
            .flatMap((a) => names.map((b) => [a, b]))
            .filter(([a, b]) =>
              fitting.every((pair) => some.some((level) => pair[level].indexOf(a) < pair[level].indexOf(b))),
            )
            .map(String)
            .sort();
        const settled = [heldBy([0]), heldBy([1])];
        expect(found.levels.map(({ necessary }) => necessary.map(String).sort())).toEqual(settled);
        expect(found.atSomeLevel.map(String).sort()).toEqual(
          heldBy([0, 1]).filter((pair) => !settled.flat().includes(pair)),
        );
        choices += found.atSomeLevel.length;
      }),
      RUNS,
    );
    expect(choices).toBeGreaterThan(0);
  });

  test('is learnt just when some two rankings derive the data', () =>
    fc.assert(
      fc.asyncProperty(levels, stems, fc.boolean(), async (orders, all, isSpoilt) => {
        const heard = all.map(
          (word, i) =>
            outputsOf(word, isSpoilt && i === 0 ? orders.map((order) => order.toReversed()) : orders)[0],
        );
        const derives = (pair) => all.every((word, i) => outputsOf(word, pair).includes(heard[i]));
        const every = permutations(orders[0]);
        const files = words(
          ...HEAD,
          `constraints: ${orders[0].join(', ')}`,
          'level: stem',
          'level: word',
          ...all.map((word, i) => datum(inputOf(word), heard[i])),
        );
        const { converged, levels: learnt } = await json('learn', files);
        expect(converged).toBe(every.some((first) => every.some((second) => derives([first, second]))));
        expect(!converged || derives(learnt.map(({ strata }) => strata.flat()))).toBe(true);
      }),
      RUNS,
    ));
});

test('a step of footing has the marks that the same parse has in parallel', () =>
  fc.assert(
    fc.asyncProperty(stressInputs(4), async (input) => {
      const parses = stressParses(input);
      const names = Object.keys({ ...parses[0].marks, ...parses[0].today });
      const { entries } = draftDerivations(
        await sourcesOf(words('derivation: serial', `constraints: ${names.join(', ')}`, `/${input}/`)),
      );
      const found = {};
      const stages = new Set([entries[0].start]);
      for (const stage of stages)
        for (const candidate of stage.candidates.all()) {
          if (candidate.parse.includes('1')) found[candidate.parse] = candidate.violations;
          stages.add(stage.moveOf(candidate).next ?? stage);
        }
      expect(found).toEqual(
        Object.fromEntries(
          parses.map(({ parse, marks, today }) => [parse, Object.values({ ...marks, ...today })]),
        ),
      );
    }),
    { numRuns: 10 },
  ));

test.skipIf(!hasShared)('each derivation of Lamont’s (2022) typology is one of ours', async () => {
  const grammars = lamontsGrammars(read(shared, 'corpus/serial/traditionalHS.tsv'));
  const { entries } = draftDerivations(await sourcesOf(words(...LAMONT)));
  const missing = grammars.flatMap(({ order, derivations }) =>
    derivations.filter((forms, i) => {
      const chains = [...new Derivation(entries[i].start, [fromOrder(order)]).chains()];
      return !chains.some(
        (chain) => chain.map(({ form }) => lamontsSpelling(form)).join() === forms.slice(1).join(),
      );
    }),
  );
  expect([grammars.length, missing]).toEqual([265, []]);
});
