/** A higher score is better. */
export interface CostedScore {
  flops: number;
  score: number;
}

/** score = slope * log10(flops) + intercept */
export interface LogLine {
  slope: number;
  intercept: number;
}

/** Two points fix a line or a curve exactly, and so say nothing of how well it fits. */
export const FEWEST_COSTS_TO_FIT = 3;

export function canFit(points: readonly CostedScore[]): boolean {
  return new Set(points.map(({ flops }) => flops)).size >= FEWEST_COSTS_TO_FIT;
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The points that beat every cheaper or equally costly one, cheapest first. Of identical points the first is kept. */
export function paretoFrontier<Point extends CostedScore>(points: readonly Point[]): Point[] {
  const frontier: Point[] = [];
  for (const point of points.toSorted((a, b) => a.flops - b.flops || b.score - a.score)) {
    if (point.score > (frontier.at(-1)?.score ?? -Infinity)) frontier.push(point);
  }
  return frontier;
}

/** By least squares. Undefined if there are too few points. */
export function fitLogLine(points: readonly CostedScore[]): LogLine | undefined {
  if (!canFit(points)) return undefined;
  const logs = points.map(({ flops }) => Math.log10(flops));
  const meanLog = mean(logs);
  const meanScore = mean(points.map(({ score }) => score));
  const covariance = mean(points.map(({ score }, index) => (logs[index] - meanLog) * (score - meanScore)));
  const slope = covariance / mean(logs.map((log) => (log - meanLog) ** 2));
  return { slope, intercept: meanScore - slope * meanLog };
}

/** Whether more compute never lowers the score. Points of one cost, such as several seeds, count as their mean. */
export function isMonotonic(points: readonly CostedScore[]): boolean {
  const costs = [...new Set(points.map(({ flops }) => flops))].sort((a, b) => a - b);
  const means = costs.map((cost) => mean(points.filter(({ flops }) => flops === cost).map(({ score }) => score)));
  return means.every((score, index) => index === 0 || score >= means[index - 1]);
}
