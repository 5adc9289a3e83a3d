import { nameOf } from '../build';
import { alignColumns, printable } from '../format';
import type { Result } from '../schema';
import { footnotes, provenance, SCORE_COLUMNS, scoreCells, scoreRows } from './table';

/** A result's scores for a terminal. */
export function resultToText(result: Result): string {
  const table = alignColumns([SCORE_COLUMNS, ...scoreRows(result).map(scoreCells)]);
  return `${[nameOf(result), '', ...table, '', ...footnotes(result), provenance(result)].map(printable).join('\n')}\n`;
}
