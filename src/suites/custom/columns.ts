import { columnKey } from './table';

/** Which of a table's columns hold what. */
export interface Columns {
  question: string;
  /** A column for each option, or one that lists them all, or none for free answers. */
  options: string[];
  answer: string;
  subject?: string;
}

/** The usual names of each column, likeliest first. */
const NAMES = {
  question: [
    'question',
    'questions',
    'questiontext',
    'questionstem',
    'prompt',
    'problem',
    'query',
    'input',
    'goal',
    'q',
  ],
  options: ['choices', 'options', 'endings', 'alternatives'],
  answer: [
    ...['answer', 'correctanswer', 'rightanswer', 'answerkey', 'correctoption', 'correct', 'gold', 'label', 'target'],
    ...['answers', 'expected', 'output', 'solution'],
  ],
  subject: ['subject', 'category', 'topic'],
  passage: ['context', 'passage'],
};

export const KNOWN_KEYS = Object.values(NAMES).flat();

const OPTION_KEY = /^(|option|opt|op|choice|answer|ans|alternative|ending|sol)([a-z]|\d{1,2})$/;

function findColumn(columns: readonly string[], keys: readonly string[]): string | undefined {
  return keys.flatMap((key) => columns.filter((column) => columnKey(column) === key))[0];
}

/** Text that the question is about, which a default prompt must not leave out. */
export const passageColumn = (columns: readonly string[]): string | undefined => findColumn(columns, NAMES.passage);

/** The letter in a name such as "B" or "option_b". */
export function optionLetter(column: string): string | undefined {
  const mark = OPTION_KEY.exec(columnKey(column))?.[2];
  return mark && /[a-z]/.test(mark) ? mark.toUpperCase() : undefined;
}

/** The longest run of columns named alike: A, B, C or choice_1, choice_2. */
function optionColumns(columns: readonly string[]): string[] {
  const runs = new Map<string, { column: string; mark: string }[]>();
  for (const column of columns) {
    const [, stem, mark] = OPTION_KEY.exec(columnKey(column)) ?? [];
    if (mark === undefined) continue;
    const run = `${stem} ${/\d/.test(mark) ? 'numbered' : 'lettered'}`;
    runs.set(run, [...(runs.get(run) ?? []), { column, mark }]);
  }
  const [longest = []] = [...runs.values()]
    .map((run) => run.sort((a, b) => a.mark.localeCompare(b.mark, 'en', { numeric: true })))
    .filter((run) => run.length > 1 && ['a', '0', '1'].includes(run[0].mark))
    .sort((a, b) => b.length - a.length);
  return longest.map(({ column }) => column);
}

/** A column that could not be found is an empty string, for the user to fill in. */
export function guessColumns(columns: readonly string[]): Columns {
  const question = findColumn(columns, NAMES.question) ?? '';
  const separate = optionColumns(columns.filter((column) => column !== question));
  const listed = findColumn(columns, NAMES.options);
  const options = separate.length === 0 && listed ? [listed] : separate;
  const others = columns.filter((column) => !options.includes(column));
  const subject = findColumn(others, NAMES.subject);
  return { question, options, answer: findColumn(others, [...NAMES.answer, 'a']) ?? '', ...(subject && { subject }) };
}
