import fc from 'fast-check';

export const SCRAPS = [
  ...'|\n\t ,;"#*!-01\\/.()[]{}:=?@∅☞ˈː\u0301\u00a0\r𝼆',
  ...[
    '\n\n',
    '->',
    '>>',
    'W',
    'L',
    'e',
    'freq',
    'overt',
    '1,000',
    '.o.',
    '.#.',
    '^9',
    'ranking: ',
    'restrict: ',
    'weights: ',
    'constraints: ',
    '__proto__',
    'constructor',
  ],
];

/** The text after a few slips: a stretch deleted, replaced or doubled. */
export function mutations(text) {
  const slip = fc.record({
    at: fc.integer({ min: 0, max: 9999 }).map((n) => (n * 7919) % 10_000),
    length: fc.constantFrom(0, 0, 1, 2, 5, 30, 300),
    scrap: fc.constantFrom('', null, ...SCRAPS),
  });
  return fc.array(slip, { minLength: 1, maxLength: 4 }).map((slips) =>
    slips.reduce((current, { at, length, scrap }) => {
      const start = at % (current.length + 1);
      return (
        current.slice(0, start) +
        (scrap ?? current.slice(start, start + length).repeat(2)) +
        current.slice(start + length)
      );
    }, text),
  );
}
