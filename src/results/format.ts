import type { Metric } from '../core/task';
import { hasInterval } from '../stats/tally';
import type { Estimate } from '../stats/tally';

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** Such as "1 item" and "1,200 items". */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A proportion is written in percent, without the sign. */
export function formatValue(value: number, kind: Metric['kind']): string {
  if (kind === 'proportion') return (100 * value).toFixed(1);
  if (Math.abs(value) >= 1e6) return value.toExponential(2);
  return value.toFixed(kind === 'loss' ? 3 : 2);
}

/** Such as "61.2 to 74.1". Empty if there is no interval. */
export function formatInterval(estimate: Estimate, kind: Metric['kind']): string {
  return hasInterval(estimate) ? `${formatValue(estimate.low, kind)} to ${formatValue(estimate.high, kind)}` : '';
}
