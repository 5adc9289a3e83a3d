import * as v from 'valibot';
import { Integer, type RowSchema } from './rows';

/** The row that most multiple-choice benchmarks reduce to, whichever source it came from. */
export interface Question {
  question: string;
  choices: string[];
  /** Index of the right choice. */
  gold: number;
}

export const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

/** The index of the right one of `count` choices, from a column that calls the first choice `first`. */
export const goldIndex = (count: number, first = 0): RowSchema<number> =>
  v.pipe(
    Integer,
    v.minValue(first),
    v.maxValue(first + count - 1),
    v.transform((label) => label - first),
  );

/** The layout of exam files: a column for each of four options, and the answer as a letter. */
export const ExamQuestion = v.pipe(
  v.object({
    question: v.string(),
    A: v.string(),
    B: v.string(),
    C: v.string(),
    D: v.string(),
    answer: v.picklist(LETTERS.slice(0, 4)),
  }),
  v.transform(({ question, A, B, C, D, answer }): Question => ({
    question,
    choices: [A, B, C, D],
    gold: LETTERS.indexOf(answer),
  })),
);

export const EXAM_COLUMNS = ['question', 'A', 'B', 'C', 'D', 'answer'];

/** The layout of AI2's files. Labels may be letters or digits, so the answer is found by its place among them. */
export function labelledQuestion(column: 'question' | 'question_stem'): RowSchema<Question> {
  return v.pipe(
    v.object({
      ...v.entriesFromList([column], v.string()),
      choices: v.object({ text: v.array(v.string()), label: v.array(v.string()) }),
      answerKey: v.string(),
    }),
    v.transform((row) => ({
      question: row[column],
      choices: row.choices.text,
      gold: row.choices.label.indexOf(row.answerKey),
    })),
    v.check(({ choices, gold }) => gold in choices, 'Its answerKey names none of its choices.'),
  );
}
