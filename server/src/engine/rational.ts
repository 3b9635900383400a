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
