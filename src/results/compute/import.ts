import { messageOf, UserError } from '../../core/errors';
import { columnKey, readTable, type Table } from '../../suites/custom/table';
import { type CostField, costsOf } from './costs';
import { distinct } from './panels';
import type { ComputePoint } from './point';
import { quantityReader } from './quantity';

const LIMITS = { rows: 2000, sizes: 30, methods: 30 };

type Field = CostField | 'name' | 'task' | 'score' | 'low' | 'high';
type Entries = Partial<Record<Field, string>>;

/** Each field's column names as `columnKey` gives them, best first. */
const COLUMN_KEYS: Record<Field, readonly string[]> = {
  name: ['name', 'run', 'checkpoint', 'model'],
  task: ['task', 'benchmark'],
  method: ['method', 'selectionmethod'],
  size: ['modelsize', 'size', 'parameters', 'params'],
  trainingTokens: ['trainingtokens', 'traintokens', 'tokens'],
  trainingFlops: ['trainingflops', 'trainflops', 'trainingcost', 'flops', 'compute'],
  selectorSize: ['selectorsize', 'selectorparameters', 'selectorparams', 'selectionparameters'],
  selectionTokens: ['selectiontokens', 'selectortokens'],
  selectionFlops: ['selectionflops', 'selectioncost'],
  score: ['score', 'accuracy', 'acc'],
  low: ['low', 'lower', 'cilow', 'cilower'],
  high: ['high', 'upper', 'cihigh', 'ciupper'],
};
const TEXT_FIELDS: readonly string[] = ['name', 'task', 'method'];
/** How spreadsheets, R and pandas write "no value". */
const NO_VALUE = /^(-|–|—|#?n\/?a|nan|null|none)$/i;

function findColumns({ name, columns }: Table): [Field, string][] {
  const found = Object.entries(COLUMN_KEYS).flatMap(([field, keys]): [Field, string][] => {
    const [column] = keys.flatMap((key) => columns.filter((title) => columnKey(title) === key));
    return column === undefined ? [] : [[field as Field, column]];
  });
  const has = (field: Field): boolean => found.some(([other]) => other === field);
  const lacks = (what: string): UserError =>
    new UserError(`${name} has no column ${what}. Its columns are ${columns.join(', ')}: rename or add one.`);
  if (!has('score')) throw lacks('"score"');
  if (!has('trainingFlops') && !has('trainingTokens')) throw lacks('"training_flops" or "training_tokens"');

  // Skipping a misnamed cost or size would move points unseen.
  const unread = columns.find(
    (title) =>
      !found.some(([, column]) => column === title) &&
      ((/^select/.test(columnKey(title)) && !has('selectionFlops') && !has('selectionTokens')) ||
        (/^(modelsize|size|param)/.test(columnKey(title)) && !has('size'))),
  );
  if (unread === undefined) return found;
  throw new UserError(
    `The column "${unread}" of ${name} is not understood. Name it model_size, selection_flops or selection_tokens, ` +
      'with any unit in the cells (7B), or delete it.',
  );
}

function pointOf(entries: Entries, rowNumber: number, parse: (text: string) => number | undefined): ComputePoint {
  const [score, low, high] = (['score', 'low', 'high'] as const).map((field) => {
    const text = entries[field];
    if (text === undefined) return undefined;
    const value = parse(text);
    if (value !== undefined) return value;
    throw new UserError(`The column "${field}" holds "${text}". Write a number of 0 or more, such as 45.2.`);
  });
  if (score === undefined) throw new UserError('There is no score. Fill it in, or delete the row.');
  if ((low ?? score) > score || (high ?? score) < score) {
    throw new UserError('The score lies outside its interval. Give low and high as ends, in the unit of the score.');
  }
  const costs = costsOf(entries, parse);
  const { name = `${costs.method}, row ${rowNumber}`, task = 'Score' } = entries;
  return { name, task, ...costs, score, low, high };
}

/** "random" and "Random" are one method, under its first spelling. */
function unifySpellings(points: readonly ComputePoint[]): void {
  const spellings = new Map<string, string>();
  for (const point of points) {
    for (const field of ['task', 'method', 'size'] as const) {
      const key = `${field} ${point[field].toLowerCase().replace(/\s+/g, ' ')}`;
      point[field] = spellings.get(key) ?? point[field];
      spellings.set(key, point[field]);
    }
  }
}

function checkCount(name: string, what: keyof typeof LIMITS, count: number): void {
  if (count > LIMITS[what]) throw new UserError(`${name} has more than ${LIMITS[what]} ${what}. Use a part of it.`);
}

/** A point a row. Scores keep the file's own unit. */
export async function readPoints(file: File): Promise<ComputePoint[]> {
  const table = await readTable(file, Object.values(COLUMN_KEYS).flat());
  checkCount(file.name, 'rows', table.rows.length);
  const columns = findColumns(table);
  const rows = table.rows.map(({ cells }) =>
    columns
      .map(([field, column]) => [
        field,
        String(cells.get(column) ?? '')
          .normalize('NFKC')
          .trim(),
      ])
      .filter(([field, text]) => text !== '' && (TEXT_FIELDS.includes(field) || !NO_VALUE.test(text))),
  );
  const numbers = rows.flat().flatMap(([field, text]) => (TEXT_FIELDS.includes(field) ? [] : [text]));
  const parse = quantityReader(numbers);

  const points = table.rows.map(({ number }, index) => {
    try {
      return pointOf(Object.fromEntries(rows[index]), number, parse);
    } catch (cause) {
      throw new UserError(`Row ${number} of ${file.name}: ${messageOf(cause)}`, { cause });
    }
  });
  unifySpellings(points);
  checkCount(file.name, 'sizes', distinct(points, 'size').length);
  checkCount(file.name, 'methods', distinct(points, 'method').length);
  return points;
}
