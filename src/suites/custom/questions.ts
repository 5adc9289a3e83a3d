import { LETTERS } from '../../benchmarks/question';
import { UserError } from '../../core/errors';
import { letteredOptions, spaced } from '../choice';
import { cellText, listInText, rowError } from './cells';
import { type Columns, guessColumns, KNOWN_KEYS } from './columns';
import { type AnswerForm, readGolds } from './gold';
import { checkLimit } from './limits';
import { readOptions } from './options';
import type { ChoiceEntry, FreeEntry, QuestionSet } from './question-set';
import { isRecord, readTable, type Table, type TableRow } from './table';
import { defaultTemplate, parseTemplate, type Template } from './template';

/** All that the user can choose about a table. */
export interface Setup {
  columns: Columns;
  template: string;
  /** Needed only where the answers can be read in more than one way. */
  answerForm?: AnswerForm;
}

export const readQuestionTable = (file: File): Promise<Table> => readTable(file, KNOWN_KEYS);

export function guessSetup(table: Table): Setup {
  const columns = guessColumns(table.columns);
  return { columns, template: defaultTemplate(table, columns) };
}

/** Checks every row and writes its prompt. A UserError names the first row that cannot be used. */
export function buildQuestionSet(table: Table, setup: Setup): QuestionSet {
  const { columns } = setup;
  for (const role of ['question', 'answer'] as const) {
    if (table.columns.includes(columns[role])) continue;
    throw new UserError(
      `${table.name} has no column named "${role}". Its columns are: ${table.columns.join(', ').slice(0, 300)}. ` +
        'Name them question, then A, B and so on (or choices, or nothing for free answers), then answer.',
    );
  }
  const title = table.name.replace(/^.*[/\\]|\.\w+$/g, '');
  const template = parseTemplate(setup.template, table, columns);
  if (columns.options.length === 0) return { title, style: 'free', entries: freeEntries(table, columns, template) };
  return { title, style: template.lettered ? 'lettered' : 'cloze', entries: choiceEntries(table, setup, template) };
}

/** `texts` are the row's options or accepted answers. */
type PromptWriter = (row: TableRow, texts: readonly string[]) => Pick<FreeEntry, 'prompt' | 'subject'>;

/** The writer counts all the text that passes through it against the limit. */
function promptWriter(table: Table, columns: Columns, template: Template): PromptWriter {
  let characters = 0;
  return (row, texts) => {
    if (cellText(table, row, columns.question) === '') throw emptyCell(table, row, columns.question);
    const prompt = template.write(row, template.lettered ? letteredOptions(texts) : '');
    if (prompt === '') throw rowError(table, row, 'has an empty prompt. Put {question} in the template.');
    characters += prompt.length + texts.join('').length;
    checkLimit('characters', characters, table.name);
    return { prompt, ...(columns.subject && { subject: cellText(table, row, columns.subject) || 'none' }) };
  };
}

function emptyCell(table: Table, row: TableRow, column: string): UserError {
  return rowError(table, row, `has nothing in "${column}". Fill it in, or delete the row.`);
}

function choiceEntries(table: Table, { columns, answerForm }: Setup, template: Template): ChoiceEntry[] {
  const answers = table.rows.map((row) => {
    const answer = cellText(table, row, columns.answer);
    if (answer === '') throw emptyCell(table, row, columns.answer);
    return answer;
  });
  const options = readOptions(table, columns.options);
  const golds = readGolds(table, answers, options, answerForm);
  const writePrompt = promptWriter(table, columns, template);
  return table.rows.map((row, index) => {
    const texts = options[index].map(({ text }) => text);
    const prompted = writePrompt(row, texts);
    const scored = template.lettered ? LETTERS.slice(0, texts.length) : texts;
    const isJoined = prompted.prompt !== prompted.prompt.trimEnd();
    return { ...prompted, continuations: isJoined ? scored : spaced(scored), gold: golds[index] };
  });
}

function freeEntries(table: Table, columns: Columns, template: Template): FreeEntry[] {
  const writePrompt = promptWriter(table, columns, template);
  return table.rows.map((row) => {
    const answers = acceptedAnswers(row.cells.get(columns.answer))
      .map((value) => cellText(table, row, columns.answer, value ?? ''))
      .filter(Boolean);
    if (answers.length === 0) throw emptyCell(table, row, columns.answer);
    return { ...writePrompt(row, answers), answers };
  });
}

/** One answer, a list of them, or SQuAD's `{ text: [...] }`. */
function acceptedAnswers(cell: unknown): unknown[] {
  if (isRecord(cell) && 'text' in cell) return [cell.text].flat();
  // Only quoted entries make a list, since "[1, 2]" may itself be the answer.
  if (typeof cell === 'string' && /^\s*\[\s*['"]/.test(cell)) return listInText(cell.trim()) ?? [cell];
  return [cell].flat();
}

/** For a file that nobody previews: with every choice guessed, it refuses where a guess would hide a mistake. */
export function guessQuestionSet(table: Table): QuestionSet {
  const setup = guessSetup(table);
  const set = buildQuestionSet(table, setup);
  if (set.style !== 'free') return set;
  const { question, answer, subject } = setup.columns;
  const unused = table.columns.filter((column) => ![question, answer, subject].includes(column));
  if (unused.length > 0 && set.entries.every(({ answers }) => /^\(?[a-j][).]?$/i.test(answers[0]))) {
    throw new UserError(
      `The answers in ${table.name} are letters, but none of its other columns (${unused.join(', ')}) is named as ` +
        'an option. Name the options A, B and so on.',
    );
  }
  return set;
}
