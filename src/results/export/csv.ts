import { csvFormatRows } from 'd3-dsv';
import { nameOf } from '../build';
import type { Result } from '../schema';
import { valueOf } from '../score';
import { scoreRows } from './table';

type Cell = string | number | undefined;

/** Excel spills a longer cell into new rows. */
const MAX_CELL_CHARACTERS = 32_000;

/** A table for a spreadsheet, in which text stays text. The byte-order mark makes Excel read UTF-8. */
export function writeCsv(rows: readonly (readonly Cell[])[]): string {
  return `\ufeff${csvFormatRows(rows.map((row) => row.map(formatCell)))}\n`;
}

function formatCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = cell.length > MAX_CELL_CHARACTERS ? `${cell.slice(0, MAX_CELL_CHARACTERS)} [cut]` : cell;
  // A spreadsheet runs such text as a formula.
  return /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(text) ? `'${text}` : text;
}

/** A row for each average, each metric of a task, and each subject. Proportions run from 0 to 1. */
export function toScoresCsv(result: Result): string {
  const name = nameOf(result);
  const header = ['model', 'task', 'subject', 'metric', 'n', 'value', 'low', 'high', 'chance', 'protocol', 'notes'];
  const rows = scoreRows(result).flatMap(({ id, isAverage, metric, n, score, protocol, labels }): Cell[][] => {
    const task = isAverage ? undefined : result.tasks[id];
    const words = [protocol, [...labels, ...(task?.notices ?? [])].join('; ')];
    const others = Object.entries(task?.metrics ?? {}).filter(([other]) => other !== metric);
    const subjects = Object.entries(task?.subjects ?? {});
    return [
      [name, id, '', metric, n, score?.value, score?.low, score?.high, score?.chance, ...words],
      ...others.map(([other, { value, low, high }]) => [name, id, '', other, n, value, low, high, '', ...words]),
      ...subjects.map(([subject, { n, value, low, high, chance }]) => [
        name,
        id,
        subject,
        metric,
        n,
        value,
        low,
        high,
        chance,
        ...words,
      ]),
    ];
  });
  const unavailable = Object.entries(result.unavailable).map(([id, { reason }]) => {
    const blanks = Array<Cell>(header.length - 3).fill('');
    return [name, id, ...blanks, `could not run: ${reason}`];
  });
  return writeCsv([header, ...rows, ...unavailable]);
}

/** A row for each item. */
export function toSamplesCsv({ tasks }: Result): string {
  const metrics = [...new Set(Object.values(tasks).flatMap(({ info }) => info.metrics.map(({ name }) => name)))];
  const texts = ['prompt', 'choices', 'loglikelihoods', 'gold', 'response', 'prediction', 'answers', 'detail'];
  const header = ['task', 'id', 'subject', 'outcome', 'score', ...metrics, ...texts, 'changes', 'task_labels'];
  const asJson = (list?: readonly unknown[]): Cell => list && JSON.stringify(list);
  const rows = Object.entries(tasks).flatMap(([task, { samples, labels }]) =>
    samples.map((sample): Cell[] => [
      task,
      sample.id,
      sample.subject,
      sample.outcome,
      sample.score ?? undefined,
      ...metrics.map((metric) => valueOf(sample, metric)),
      sample.prompt ?? asJson(sample.contexts),
      asJson(sample.continuations),
      asJson(sample.loglikelihoods),
      sample.gold,
      sample.response,
      sample.prediction,
      asJson(sample.answers),
      sample.detail,
      sample.changes?.join('; '),
      labels.join('; '),
    ]),
  );
  return writeCsv([header, ...rows]);
}
