/** The standard normal's 97.5th percentile. */
export const Z_95 = 1.959963984540054;

/** Stirling's series, after stepping up to where it is exact to double precision. */
function logGamma(x: number): number {
  if (x < 20) return logGamma(x + 1) - Math.log(x);
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5) - 1 / (1680 * x ** 7);
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series;
}

/** The regularised incomplete beta function, by its continued fraction (DLMF 8.17.22) and Lentz's method. */
function incompleteBeta(x: number, a: number, b: number): number {
  if (x <= 0) return 0;
  if (x > (a + 1) / (a + b + 2)) return 1 - incompleteBeta(1 - x, b, a);

  let fraction = 1;
  let numeratorRatio = 1;
  let denominatorRatio = 0;
  for (let step = 1; step < 10_000; step++) {
    const m = Math.floor(step / 2);
    const factor = step % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m);
    const term = (factor * x) / ((a + step - 1) * (a + step));
    denominatorRatio = 1 / (1 + term * denominatorRatio);
    numeratorRatio = 1 + term / numeratorRatio;
    fraction *= numeratorRatio * denominatorRatio;
    if (Math.abs(numeratorRatio * denominatorRatio - 1) < 1e-15) break;
  }
  const logFront = a * Math.log(x) + b * Math.log1p(-x) + logGamma(a + b) - logGamma(a) - logGamma(b);
  return Math.exp(logFront) / (a * fraction);
}

/** The chance that Student's t lies further from zero than this, on either side. */
export function tTwoSided(t: number, degrees: number): number {
  return incompleteBeta(degrees / (degrees + t * t), degrees / 2, 0.5);
}

/** The t that leaves a chance of `alpha` in the two tails together. */
export function tCritical(alpha: number, degrees: number): number {
  let low = 0;
  let high = 4;
  while (tTwoSided(high, degrees) > alpha) high *= 2;
  while (high - low > 1e-10 * high) {
    const middle = (low + high) / 2;
    if (tTwoSided(middle, degrees) > alpha) low = middle;
    else high = middle;
  }
  return high;
}

/** The exact two-sided sign test. On the items that flipped between two runs, it is McNemar's. */
export function signTest(wins: number, losses: number): number {
  if (wins === losses) return 1;
  return Math.min(1, 2 * incompleteBeta(0.5, Math.max(wins, losses), Math.min(wins, losses) + 1));
}
