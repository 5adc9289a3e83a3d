import { UserError } from '../../core/errors';
import { quoted, rowError } from './cells';
import type { Option } from './options';
import type { Table } from './table';

/** The index of the option that an answer names, or -1. */
type Reader = (answer: string, options: readonly Option[]) => number;

const byLabel: Reader = (answer, options) => {
  const label = answer.replace(/^(?:option |choice )?\(?(\w+)[).]?$/i, '$1').toUpperCase();
  return options.findIndex((option) => option.label.toUpperCase() === label);
};

const byText: Reader = (answer, options) => {
  const exact = options.findIndex(({ text }) => text === answer);
  if (exact >= 0) return exact;
  const alike = options.filter(({ text }) => text.toLowerCase() === answer.toLowerCase());
  return alike.length === 1 ? options.indexOf(alike[0]) : -1;
};

const byNumber =
  (first: number): Reader =>
  (answer, options) =>
    /^\d+(\.0+)?$/.test(answer) ? options.findIndex(({ place }) => place === Number(answer) - first) : -1;

/** The ways in which an answer can name an option. */
export const ANSWER_FORMS = {
  letter: { label: 'letters', read: byLabel },
  text: { label: "the options' text", read: byText },
  'from-0': { label: 'numbers counted from 0', read: byNumber(0) },
  'from-1': { label: 'numbers counted from 1', read: byNumber(1) },
};
export type AnswerForm = keyof typeof ANSWER_FORMS;

interface Reading {
  label: string;
  golds: number[];
}

const countUnread = ({ golds }: Reading): number => golds.filter((gold) => gold < 0).length;

/** The right option of each row. Without a `form`, the column is read in the one way that fits all its rows. */
export function readGolds(table: Table, answers: string[], options: Option[][], form?: AnswerForm): number[] {
  const readAs = (name: AnswerForm): Reading => ({
    label: ANSWER_FORMS[name].label,
    golds: answers.map((answer, index) => ANSWER_FORMS[name].read(answer, options[index])),
  });
  const readings = (form ? [form] : (Object.keys(ANSWER_FORMS) as AnswerForm[])).map(readAs);
  const fitting = readings.filter((reading) => countUnread(reading) === 0);

  if (fitting.length === 0) {
    const fallbacks = form ? readings : [...readings, lettersAndText(readAs('letter'), readAs('text'))];
    const [{ golds }] = fallbacks.sort((a, b) => countUnread(a) - countUnread(b));
    const unread = golds.indexOf(-1);
    if (unread < 0) return golds;
    const labels = options[unread].map(({ label }) => label).join(', ');
    const problem = `has the answer ${quoted(answers[unread])}, which does not name one of its options as the other rows do.`;
    throw rowError(table, table.rows[unread], `${problem} Write each answer as a letter: here, one of ${labels}.`);
  }

  const [first, ...others] = fitting;
  for (const other of others) {
    const disputed = first.golds.findIndex((gold, index) => gold !== other.golds[index]);
    if (disputed < 0) continue;
    throw new UserError(
      `The answers in ${table.name} could be ${first.label} or ${other.label}: ${quoted(answers[disputed])} in row ` +
        `${table.rows[disputed].number} fits both. Write each answer as its option's letter in brackets, such as (B).`,
    );
  }
  return first.golds;
}

/** People switch between the two from row to row. A row on which they disagree stays unread. */
function lettersAndText(letters: Reading, texts: Reading): Reading {
  const golds = letters.golds.map((letter, index) => {
    const text = texts.golds[index];
    return letter < 0 || text < 0 || letter === text ? Math.max(letter, text) : -1;
  });
  return { label: `${letters.label} and ${texts.label}`, golds };
}
