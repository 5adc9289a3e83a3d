/** A value, with its interval where it has one. */
export interface Estimate {
  value: number;
  low?: number;
  high?: number;
}

export interface IntervalRow {
  key: string;
  label: string;
  href?: string;
  /** Small print under the label. */
  note?: string;
  estimate?: Estimate;
  /** The score that guessing would get. */
  chance?: number;
  /** The figure beside the bar, and its small print. */
  figure: string;
  detail?: string;
  colour?: string;
}

export interface Point extends Estimate {
  x: number;
}

export interface Series {
  label: string;
  /** In order of x. */
  points: readonly Point[];
}

/** The colours of a chart's series, which repeat after five. */
export function seriesColour(index: number): string {
  return `var(--series-${index % 5})`;
}

/** The least and greatest value that the estimates reach, together with any further values. */
export function extentOf(estimates: readonly Estimate[], ...also: number[]): [number, number] {
  const values = estimates.flatMap(({ value, low = value, high = value }) => [low, high]).concat(also);
  const [least, greatest] = [Math.min(...values), Math.max(...values)];
  return least === greatest ? [least - 0.01, greatest + 0.01] : [least, greatest];
}
