import type { Sample } from '../../core/sample';
import { alignColumns, countOf, formatCount, formatValue, printable } from '../format';
import { publishable } from '../publishable';
import type { Result } from '../schema';
import { compareResults } from '.';
import { listFlips, type Flip } from './flips';
import type { Difference, TaskDifference } from './types';
import { describeOutcome, formatSigned, formatSignedInterval, SCOPE_NOTE, SEQUENTIAL_NOTE } from './verdict';

const SIDES = { a: 'A', b: 'B' };
const FLIPS_LISTED = 3;
const ANSWER_CHARACTERS = 40;

/** The comparison of two runs for a terminal. */
export function comparisonToText(a: Result, b: Result): string {
  const comparison = compareResults(a, b);
  const { names, verdict, averages, bitsPerByte, tasks, warnings } = comparison;
  const header = ['n', 'A', 'B', 'B - A', '95% interval'];
  const leading = [...averages, ...(bitsPerByte ? [bitsPerByte] : [])];
  const flipped = listFlips(publishable(a), publishable(b), comparison);
  const flips = tasks.flatMap((task) => describeFlips(task, flipped));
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

function describeFlips({ id, label }: TaskDifference, flips: readonly Flip[]): string[] {
  return (['a', 'b'] as const).flatMap((side) => {
    const won = flips.filter(({ task, winner }) => task === id && winner === side);
    if (won.length === 0) return [];
    const listed = won
      .slice(0, FLIPS_LISTED)
      .map(({ pair: { a, b } }) => `    ${a.id}  A: ${answerOf(a)}  B: ${answerOf(b)}`);
    const such = won.length > FLIPS_LISTED ? ', such as' : '';
    return [`  ${label}, ${SIDES[side]} better on ${formatCount(won.length)}${such}:`, ...listed];
  });
}

/** What a run made of an item, in a few words. */
function answerOf({
  loglikelihoods = [],
  continuations = [],
  transcript,
  prediction,
  response,
  score,
}: Sample): string {
  if (loglikelihoods.length > 1) {
    const picked = loglikelihoods.indexOf(Math.max(...loglikelihoods));
    // Where the options differ in their contexts, the scored text is the same for all.
    return new Set(continuations).size > 1 ? quote(continuations[picked] ?? '') : `option ${picked + 1}`;
  }
  const lastAction = transcript?.at(-1)?.action;
  if (transcript && lastAction !== undefined)
    return `${countOf(transcript.length - 1, 'step')}, ending ${quote(lastAction)}`;
  const text = prediction || response;
  return text === undefined ? `score ${Number(score?.toFixed(2))}` : quote(text);
}

function quote(text: string): string {
  const characters = [...text.trim().replace(/\s+/g, ' ')];
  return `"${characters.slice(0, ANSWER_CHARACTERS).join('')}${characters.length > ANSWER_CHARACTERS ? '...' : ''}"`;
}
