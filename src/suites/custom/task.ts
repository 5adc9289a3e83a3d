import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Benchmark } from '../../core/benchmark';
import type { Task } from '../../core/task';
import { choiceTask } from '../choice';
import { answerFreely, FREE_METRICS } from './free-answer';
import { checkLimit } from './limits';
import { type FreeEntry, type QuestionSet, readQuestionSetFile } from './question-set';
import { guessQuestionSet, readQuestionTable } from './questions';

const CHARACTERS_PER_TOKEN = 4;

/** The task in a file of questions with the usual column names, or in one that `questionSetFile` wrote. */
export async function taskFromFile(file: File): Promise<Task> {
  checkLimit('fileBytes', file.size, file.name);
  return taskFromQuestions((await readQuestionSetFile(file)) ?? guessQuestionSet(await readQuestionTable(file)));
}

export function taskFromQuestions(set: QuestionSet): Task {
  // The id follows what the model is asked and nothing else, so a renamed file resumes and an edited one does not.
  const content = JSON.stringify([set.style, set.entries.map((entry) => Object.entries(entry).sort())]);
  const id = `custom/${bytesToHex(sha256(utf8ToBytes(content))).slice(0, 16)}`;
  const common = { id, title: set.title, version: 1, shots: 0, average: 'micro' } as const;
  const readTokens = Math.ceil(content.length / set.entries.length / CHARACTERS_PER_TOKEN);

  if (set.style === 'free') {
    const task: Task<FreeEntry> = {
      ...common,
      kind: 'generation',
      protocol: 'free answer',
      benchmark: benchmarkOf(id, set.title, set.entries),
      metrics: FREE_METRICS,
      cost: { readTokens, writtenTokens: 16 },
      run: ({ row }, context) => answerFreely(row, context),
    };
    return task;
  }
  return choiceTask({
    ...common,
    protocol: set.style,
    benchmark: benchmarkOf(id, set.title, set.entries),
    normalised: set.style === 'cloze' ? 'acc_norm' : undefined,
    cost: { readTokens, writtenTokens: 0 },
    pose: ({ row: { prompt, continuations, gold } }) => ({ context: prompt, continuations, gold }),
  });
}

function benchmarkOf<Row extends { subject?: string }>(id: string, title: string, rows: Row[]): Benchmark<Row> {
  return {
    id,
    title,
    split: 'own questions',
    expectedRows: rows.length,
    order: 'seeded',
    licence: 'Not stated',
    citation: "The user's own questions",
    sources: [async () => rows.map((row, index) => ({ id: String(index), subject: row.subject, row }))],
  };
}
