import { alignColumns, formatCount, formatValue, printable } from '../format';
import type { Comparison, Difference, TaskDifference } from './types';
import { describeOutcome, formatSigned, formatSignedInterval, SCOPE_NOTE, SEQUENTIAL_NOTE } from './verdict';

const SIDES = { a: 'A', b: 'B' };
const FLIPS_LISTED = 8;

/** A comparison for a terminal. */
export function comparisonToText(comparison: Comparison): string {
  const { names, verdict, averages, bitsPerByte, tasks, warnings } = comparison;
  const header = ['n', 'A', 'B', 'B - A', '95% interval'];
  const leading = [...averages, ...(bitsPerByte ? [bitsPerByte] : [])];
  const flips = tasks.flatMap(describeFlips);
  const blocks = [
    [verdict],
    [`A: ${names.a}`, `B: ${names.b}`],
    leading.length > 0 ? alignColumns([['', ...header, 'p', ''], ...leading.map(cellsOf)]) : [],
    alignColumns([['Task', ...header, 'p (Holm)', ''], ...tasks.map(cellsOf)]),
    flips.length > 0 ? ['Items that flipped', ...flips] : [],
    warnings,
    [...(comparison.sequential ? [SEQUENTIAL_NOTE] : []), SCOPE_NOTE],
  ];
  const paragraphs = blocks.filter((lines) => lines.length > 0).map((lines) => lines.map(printable).join('\n'));
  return `${paragraphs.join('\n\n')}\n`;
}

function cellsOf(row: Difference): string[] {
  const { label, kind, n, a, b, difference, p } = row;
  return [
    label,
    formatCount(n),
    formatValue(a, kind),
    formatValue(b, kind),
    formatSigned(difference.value, kind),
    formatSignedInterval(row),
    p < 0.001 ? '<0.001' : p.toFixed(3),
    describeOutcome(row, SIDES),
  ];
}

function describeFlips({ label, flipped }: TaskDifference): string[] {
  return (['a', 'b'] as const).flatMap((side) => {
    const ids = flipped[side];
    const listed = [...ids.slice(0, FLIPS_LISTED), ...(ids.length > FLIPS_LISTED ? ['...'] : [])].join(', ');
    return ids.length > 0 ? [`  ${label}, ${SIDES[side]} better on ${formatCount(ids.length)}: ${listed}`] : [];
  });
}
