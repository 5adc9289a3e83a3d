import { nameOf, titleOf } from '../build';
import { alignColumns, formatValue, printable } from '../format';
import type { Result } from '../schema';
import { footnotes, provenance, SCORE_COLUMNS, scoreCells, scoreRows } from './table';

/** A result's scores for a terminal. */
export function resultToText(result: Result): string {
  const table = alignColumns([SCORE_COLUMNS, ...scoreRows(result).map(scoreCells)]);
  return `${[nameOf(result), '', ...table, '', ...otherMetrics(result), ...footnotes(result), provenance(result)].map(printable).join('\n')}\n`;
}

/** A line a task, under the names that the result file uses. */
function otherMetrics(result: Result): string[] {
  const rows = Object.entries(result.tasks).flatMap(([id, { info, metrics }]) => {
    const others = info.metrics.slice(1).filter(({ name }) => Object.hasOwn(metrics, name));
    const figures = others.map(({ name, kind }) => `${name} ${formatValue(metrics[name].value, kind)}`);
    return figures.length > 0 ? [[titleOf(result, id), figures.join(', ')]] : [];
  });
  return rows.length > 0 ? [...alignColumns([['Task', 'Other metrics'], ...rows]), ''] : [];
}
