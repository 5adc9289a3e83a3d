/** Turns each upstream file's rows into candidates in EvoSteer's form. Test sets and the training pool share them. */

import * as v from 'valibot';
import { lastBoxed } from '../../scoring/math/extract';
import { checkRows, Integer, type RowSchema } from '../rows';
import {
  aimePrompt,
  codePrompt,
  letterPrompt,
  LETTERS,
  mathPrompt,
  passagesPrompt,
  shortAnswerPrompt,
} from './prompts';
import type { SetRow } from './published';

export type CandidateReader = (rows: readonly unknown[], fileName: string) => SetRow[];

const Text = v.string();
const Texts = v.array(Text);

function reader<Row>(schema: RowSchema<Row>, convert: (rows: Row[]) => SetRow[]): CandidateReader {
  return (rows, fileName) => convert(checkRows(schema, rows, fileName));
}

const distinct = (texts: string[]): string[] => [...new Set(texts.filter(Boolean))];

/** Its authors' files name the id `_id` and pair each title with its sentences. The Hub's have two lists. */
const HotpotRow = v.union(
  [
    v.pipe(
      v.object({ _id: Text, question: Text, answer: Text, context: v.array(v.tuple([Text, Texts])) }),
      v.transform(({ _id, context, ...row }) => ({
        ...row,
        id: _id,
        context: { title: context.map(([title]) => title), sentences: context.map(([, sentences]) => sentences) },
      })),
    ),
    v.object({
      id: Text,
      question: Text,
      answer: Text,
      context: v.object({ title: Texts, sentences: v.array(Texts) }),
    }),
  ],
  'It needs the columns id, question, answer and context.',
);

export const hotpotqa = reader(HotpotRow, (rows) =>
  rows.map(({ id, question, answer, context }) => {
    // Most sentences already start with a space, so most joins have two.
    const passages = context.title.map((title, index) => ({ title, text: context.sentences[index].join(' ') }));
    return { source_id: id, prompt: passagesPrompt(question, passages), answer };
  }),
);

export const nqOpen = reader(v.object({ question: Text, answer: Texts }), (rows) =>
  rows.map(({ question, answer }, index) => ({
    source_id: String(index),
    prompt: shortAnswerPrompt(question),
    answer,
    answers: answer,
  })),
);

const MedqaRow = v.object({
  question: Text,
  options: v.object({ A: Text, B: Text, C: Text, D: Text }),
  answer_idx: v.picklist(LETTERS),
});

export const medqa = reader(MedqaRow, (rows) =>
  rows.map(({ question, options: { A, B, C, D }, answer_idx }, index) => ({
    source_id: String(index),
    prompt: letterPrompt('medical question', question, [A, B, C, D]),
    answer: answer_idx,
    options: LETTERS,
  })),
);

export const aime2026 = reader(v.object({ problem_idx: Integer, problem: Text, answer: Integer }), (rows) =>
  rows
    .toSorted((a, b) => a.problem_idx - b.problem_idx)
    .map(({ problem_idx, problem, answer }) => ({
      source_id: `2026_${problem_idx}`,
      prompt: aimePrompt(problem),
      answer: String(answer),
    })),
);

const PastAimeRow = v.object({
  Year: Integer,
  Part: v.nullish(Text, ''),
  'Problem Number': Integer,
  Question: Text,
  Answer: v.pipe(v.union([Text, Integer]), v.transform(String), v.trim()),
});

/** The table of past years. A few problems accepted two answers, and are left out. */
export const pastAime = reader(PastAimeRow, (rows) =>
  rows
    .filter(({ Year, Answer }) => Year < 2026 && /^\d{1,3}$/.test(Answer))
    .map(({ Year, Part, 'Problem Number': number, Question, Answer }) => ({
      source_id: [`y${Year}`, Part.trim(), String(number).padStart(2, '0')].filter(Boolean).join('_'),
      prompt: aimePrompt(Question.trim()),
      answer: String(Number(Answer)),
    })),
);

const MbppRow = v.object({
  task_id: Integer,
  prompt: Text,
  test_list: v.pipe(Texts, v.nonEmpty()),
  test_imports: Texts,
  test: Text,
});

export const mbppPlus = reader(MbppRow, (rows) =>
  rows.map(({ task_id, prompt, test_list, test_imports, test }) => ({
    source_id: String(task_id),
    prompt: codePrompt(prompt, test_list[0]),
    answer: null,
    test_list,
    test_imports,
    plus_test: withAssertion(test),
  })),
);

/** Three problems' tests work out `exact_match` and never assert it, so that any code would pass. */
function withAssertion(tests: string): string {
  return tests.replace(/^def assertion\(.*(?:\n +.*)+/m, (checker) =>
    /^ +assert /m.test(checker) ? checker : `${checker}\n    assert exact_match, f"out: {out}, exp: {exp}"`,
  );
}

const TriviaRow = v.object({
  question_id: Text,
  question: Text,
  answer: v.object({ normalized_value: Text, normalized_aliases: Texts }),
});
/** Their repeated rows disagree. */
const CONFLICTING_TRIVIA = ['qz_4576', 'bb_956'];

export const triviaqa = reader(TriviaRow, (rows) => {
  const byId = new Map(rows.map((row) => [row.question_id, row]));
  for (const id of CONFLICTING_TRIVIA) byId.delete(id);
  return [...byId].map(([id, { question, answer }]) => {
    const answers = distinct([answer.normalized_value, ...answer.normalized_aliases]);
    return { source_id: id, prompt: shortAnswerPrompt(question), answer: answers, answers };
  });
});

const MusiqueRow = v.object({
  id: Text,
  question: Text,
  answer: Text,
  answer_aliases: Texts,
  paragraphs: v.array(v.object({ idx: Integer, title: Text, paragraph_text: Text })),
});

export const musique = reader(MusiqueRow, (rows) =>
  rows.map(({ id, question, answer, answer_aliases, paragraphs }) => {
    const inOrder = paragraphs.toSorted((a, b) => a.idx - b.idx);
    const passages = inOrder.map(({ title, paragraph_text }) => ({ title, text: paragraph_text }));
    const answers = distinct([answer, ...answer_aliases]);
    return { source_id: id, prompt: passagesPrompt(question, passages), answer, answers };
  }),
);

export const mathHard = reader(v.object({ problem: Text, type: Text, solution: Text }), (rows) => {
  const counts = new Map<string, number>();
  return rows.map(({ problem, type, solution }) => {
    const subject = type.toLowerCase().replace('&', 'and').replaceAll(' ', '_');
    const index = counts.get(subject) ?? 0;
    counts.set(subject, index + 1);
    const source_id = `${subject}_${String(index).padStart(3, '0')}`;
    return { source_id, prompt: mathPrompt(problem), answer: lastBoxed(solution) };
  });
});

export const sweBench = reader(v.object({ instance_id: Text, repo: Text, base_commit: Text }), (rows) =>
  rows.map(({ instance_id, ...place }) => ({ source_id: instance_id, prompt: null, answer: null, ...place })),
);
