/** An exact number: numerator over a positive denominator. */
export type Rational = readonly [numerator: bigint, denominator: bigint];

export function gcd(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return a < 0n ? -a : a;
}

export function lcm(numbers: Iterable<bigint>): bigint {
  let result = 1n;
  for (const n of numbers) result *= n / gcd(result, n);
  return result;
}

/** The decimal that a number was written as: 0.1 is one tenth, not the nearest binary fraction. */
export function decimalOf(value: number): Rational {
  const [digits, exponent] = value.toExponential().split('e');
  const [whole, fraction = ''] = digits.split('.');
  const shift = Number(exponent) - fraction.length;
  const numerator = BigInt(whole + fraction);
  return shift >= 0 ? [numerator * 10n ** BigInt(shift), 1n] : [numerator, 10n ** BigInt(-shift)];
}

export function toNumber([numerator, denominator]: Rational): number {
  if (denominator < 2n ** 53n) return Number(numerator) / Number(denominator);
  return Number((numerator << 64n) / denominator) / 2 ** 64;
}

/** Removes the rounding error from a short sum of decimals, so that 0.1 + 0.2 ties with 0.3. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(14));
}

/** Whole numbers in the proportions of some measured ones, by continued fractions. The caller must check them. */
export function inWholeNumbers(values: readonly number[]): bigint[] {
  const unit = Math.max(...values) || 1;
  const fractions = values.map((value): Rational => {
    let [previous, current] = [
      [0, 1],
      [1, 0],
    ];
    for (let rest = Math.max(0, value / unit); ; rest = 1 / (rest % 1)) {
      [previous, current] = [current, current.map((part, i) => Math.floor(rest) * part + previous[i])];
      if (Math.abs(Math.max(0, value / unit) - current[0] / current[1]) < 1e-10)
        return [BigInt(current[0]), BigInt(current[1])];
    }
  });
  const common = lcm(fractions.map(([, denominator]) => denominator));
  return fractions.map(([numerator, denominator]) => (numerator * common) / denominator);
}
