import type { Metric } from '../core/task';
import { hasInterval } from '../stats/tally';
import type { Estimate } from '../stats/tally';

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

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

/** "135M". */
export function formatCompact(count: number): string {
  return COMPACT.format(count);
}

export function formatMetric(value: number, kind: Metric['kind']): string {
  return `${formatValue(value, kind)}${kind === 'proportion' ? '%' : ''}`;
}

export function formatPercent(share: number): string {
  return formatMetric(share, 'proportion');
}

/** Such as "61.2 to 74.1". Empty if there is no interval. */
export function formatInterval(estimate: Estimate, kind: Metric['kind']): string {
  return hasInterval(estimate) ? `${formatValue(estimate.low, kind)} to ${formatValue(estimate.high, kind)}` : '';
}

/** One line without control characters, which could drive a terminal and are illegal in XML. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\u2028\u2029\ufffe\uffff]/gu, ' ');
}

/** The lines of a plain-text table. The first and last columns hold words, and the others figures. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, row[column].length), 0));
  const pad = (cell: string, column: number): string =>
    column === 0 || column === widths.length - 1 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd());
}
