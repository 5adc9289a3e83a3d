/**
 * Arithmetic in which every operation takes bounded time. A value is an exact ratio while that stays small,
 * and otherwise a complex double with a bound on its rounding error. What overflows that too equals nothing.
 */

export interface Value {
  re: number;
  im: number;
  /** How far the true value can be from `re` and `im`. */
  error: number;
  /** In lowest terms, with a positive denominator. */
  exact?: { top: bigint; bottom: bigint };
}

const MAX_BITS = 2048;
const ROUNDING = 4 * Number.EPSILON;
/** A vaguer value settles nothing: in doubles, 10^20 √2 and 10^20 √2 + 1 are the same. */
const MAX_ERROR = 1e-6;
/** 300! is the last factorial within `MAX_BITS`. */
const MAX_FACTORIAL = 300n;

const NO_VALUE: Value = { re: NaN, im: NaN, error: NaN };

const abs = (n: bigint): bigint => (n < 0n ? -n : n);
const bitsOf = (n: bigint): number => abs(n).toString(2).length;
const sizeOf = ({ re, im }: Value): number => Math.hypot(re, im);

export function ratio(numerator: bigint, denominator = 1n): Value {
  if (denominator === 0n) return NO_VALUE;
  let [divisor, rest] = [abs(numerator), abs(denominator)];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  if (denominator < 0n) divisor = -divisor;
  const [top, bottom] = [numerator / divisor, denominator / divisor];

  const quotient = Number(top) / Number(bottom);
  const rounded = quotient === 0 && top !== 0n ? NO_VALUE : approximately(quotient);
  return Math.max(bitsOf(top), bitsOf(bottom)) <= MAX_BITS ? { ...rounded, exact: { top, bottom } } : rounded;
}

export function approximately(re: number, im = 0, inheritedError = 0): Value {
  return { re, im, error: inheritedError + ROUNDING * Math.hypot(re, im) };
}

export function add(a: Value, b: Value): Value {
  const [x, y] = [a.exact, b.exact];
  if (x && y) return ratio(x.top * y.bottom + y.top * x.bottom, x.bottom * y.bottom);
  return approximately(a.re + b.re, a.im + b.im, a.error + b.error);
}

export function multiply(a: Value, b: Value): Value {
  const [x, y] = [a.exact, b.exact];
  if (x && y) return ratio(x.top * y.top, x.bottom * y.bottom);
  return approximately(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re, sizeOf(a) * b.error + sizeOf(b) * a.error);
}

export const negate = (a: Value): Value => multiply(ratio(-1n), a);
export const subtract = (a: Value, b: Value): Value => add(a, negate(b));
export const divide = (a: Value, b: Value): Value => multiply(a, power(b, ratio(-1n)));

export function power(base: Value, exponent: Value): Value {
  const [x, n] = [base.exact, exponent.exact];
  if (x && n?.bottom === 1n && BigInt(Math.max(bitsOf(x.top), bitsOf(x.bottom))) * abs(n.top) <= 2 * MAX_BITS) {
    const [top, bottom] = [x.top ** abs(n.top), x.bottom ** abs(n.top)];
    return n.top < 0n ? ratio(bottom, top) : ratio(top, bottom);
  }
  if (x?.top === 0n) return exponent.re > 0 ? base : NO_VALUE;
  // In school mathematics an odd root of a negative number is real.
  if (base.re < 0 && base.im === 0 && n && n.bottom % 2n === 1n) {
    const size = power(negate(base), exponent);
    return n.top % 2n === 0n ? size : negate(size);
  }
  const { re, im, error } = multiply(exponent, logarithm(base));
  const size = Math.exp(re);
  return size === 0 ? NO_VALUE : approximately(size * Math.cos(im), size * Math.sin(im), size * error);
}

export function logarithm(a: Value): Value {
  // Adding zero turns -0 into 0, which keeps a negative number on the usual side of the branch cut.
  return approximately(Math.log(sizeOf(a)), Math.atan2(a.im + 0, a.re), a.error / sizeOf(a));
}

/** For a function whose slope is at most 1, such as the sine. */
export function applyToReal(realFunction: (x: number) => number, a: Value): Value {
  return a.im === 0 ? approximately(realFunction(a.re), 0, a.error) : NO_VALUE;
}

export function factorial({ exact }: Value): Value {
  if (exact?.bottom !== 1n || exact.top < 0n || exact.top > MAX_FACTORIAL) return NO_VALUE;
  let product = 1n;
  for (let factor = 2n; factor <= exact.top; factor++) product *= factor;
  return ratio(product);
}

export function areEqual(a: Value, b: Value): boolean {
  if (a.exact && b.exact) return a.exact.top === b.exact.top && a.exact.bottom === b.exact.bottom;
  const error = a.error + b.error;
  return error <= MAX_ERROR && Math.hypot(a.re - b.re, a.im - b.im) <= error;
}
