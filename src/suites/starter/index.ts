import type { Question } from '../../benchmarks/question';
import type { Benchmark, Item } from '../../core/benchmark';
import type { Suite } from '../../core/task';
import { choiceTask, questionAndAnswer } from '../choice';

/** Where the right answer goes, item after item. Every place comes up equally often. */
const GOLD_PLACES = [2, 0, 3, 1, 1, 3, 0, 2, 3, 2, 1, 0, 0, 1, 2, 3, 1, 2, 0, 3];

async function readItems(): Promise<Item<Question>[]> {
  const { STARTER_QUESTIONS } = await import('./questions');
  return Object.entries(STARTER_QUESTIONS)
    .flatMap(([subject, entries]) => entries.map((entry) => ({ subject, entry })))
    .map(({ subject, entry: [question, right, ...wrong] }, index) => {
      const gold = GOLD_PLACES[index % GOLD_PLACES.length];
      return { id: String(index), subject, row: { question, choices: wrong.toSpliced(gold, 0, right), gold } };
    });
}

const benchmark: Benchmark<Question> = {
  id: 'starter',
  title: 'Starter questions (model-labelled)',
  split: 'test',
  expectedRows: 60,
  order: 'seeded',
  licence: 'MIT',
  citation: 'Pocket Eval. The questions were written and labelled by a language model.',
  sources: [readItems],
};

export const suite: Suite = {
  id: 'starter',
  title: 'Starter',
  summary: 'Sixty general-knowledge questions that come with the app, so a first run downloads no dataset.',
  citation: benchmark.citation,
  note: 'The questions are model-labelled. They give a first look at a model, and have no published scores to compare with.',
  tasks: [
    choiceTask({
      id: 'starter',
      title: 'Starter',
      version: 1,
      protocol: 'cloze, model-labelled',
      shots: 0,
      benchmark,
      promptIgnoresSubject: true,
      average: 'micro',
      normalised: 'acc_norm',
      cost: { readTokens: 20, writtenTokens: 0 },
      pose: questionAndAnswer,
    }),
  ],
  averages: [],
};
