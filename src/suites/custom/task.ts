import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Benchmark } from '../../core/benchmark';
import type { Task } from '../../core/task';
import { choiceTask } from '../choice';
import { answerFreely, FREE_METRICS } from './free-answer';
import { ID_PREFIX } from './id';
import { checkLimit } from './limits';
import { type ChoiceEntry, type FreeEntry, type QuestionSet, readQuestionSetFile } from './question-set';
import { guessQuestionSet, readQuestionTable } from './questions';

const MAX_ENTRIES_MEASURED = 100;

/** The task in a file of questions with the usual column names, or in one that `questionSetFile` wrote. */
export async function taskFromFile(file: File): Promise<Task> {
  checkLimit('fileBytes', file.size, file.name);
  return taskFromQuestions((await readQuestionSetFile(file)) ?? guessQuestionSet(await readQuestionTable(file)));
}

/** All that planning a run needs of a set, without its questions. */
export interface Outline extends Pick<QuestionSet, 'title' | 'style'> {
  id: string;
  count: number;
  readTokens: number;
}

/** Without a tokenizer: a short Latin word or a digit is about one token, and a Chinese character about two. */
function guessTokens(text: string): number {
  const pieces = text.replace(/ ?[a-z]{1,8}|\s+/gi, '.');
  return (pieces.length + utf8ToBytes(pieces).length) / 2;
}

function meanReadTokens(entries: readonly (ChoiceEntry | FreeEntry)[]): number {
  const stride = Math.ceil(entries.length / MAX_ENTRIES_MEASURED);
  const texts = entries
    .filter((_, index) => index % stride === 0)
    .map((entry) => entry.prompt + ('continuations' in entry ? entry.continuations.join('') : ''));
  return Math.ceil(guessTokens(texts.join('')) / texts.length);
}

export function outlineOf({ title, style, entries }: QuestionSet): Outline {
  // The id follows what the model is asked and nothing else, so a renamed file resumes and an edited one does not.
  const content = JSON.stringify([style, entries.map((entry) => Object.entries(entry).sort())]);
  const id = ID_PREFIX + bytesToHex(sha256(utf8ToBytes(content))).slice(0, 16);
  return { id, title, style, count: entries.length, readTokens: meanReadTokens(entries) };
}

/** A task to plan with. It has no items, so the runner makes its own from the set's file. */
export function taskFromOutline(outline: Outline): Task {
  return taskFromQuestions({ ...outline, entries: [] }, outline);
}

export function taskFromQuestions(set: QuestionSet, outline = outlineOf(set)): Task {
  const { id, title, readTokens } = outline;
  const common = { id, title, version: 1, shots: 0, average: 'micro' } as const;

  if (set.style === 'free') {
    const task: Task<FreeEntry> = {
      ...common,
      kind: 'generation',
      protocol: 'free answer',
      benchmark: benchmarkOf(outline, set.entries),
      metrics: FREE_METRICS,
      cost: { readTokens, writtenTokens: 16 },
      run: ({ row }, context) => answerFreely(row, context),
    };
    return task;
  }
  return choiceTask({
    ...common,
    protocol: set.style,
    benchmark: benchmarkOf(outline, set.entries),
    normalised: set.style === 'cloze' ? 'acc_norm' : undefined,
    cost: { readTokens, writtenTokens: 0 },
    pose: ({ row: { prompt, continuations, gold } }) => ({ context: prompt, continuations, gold }),
  });
}

function benchmarkOf<Row extends { subject?: string }>({ id, title, count }: Outline, rows: Row[]): Benchmark<Row> {
  return {
    id,
    title,
    split: 'own questions',
    expectedRows: count,
    order: 'seeded',
    licence: 'Not stated',
    citation: "The user's own questions",
    sources: [async () => rows.map((row, index) => ({ id: String(index), subject: row.subject, row }))],
  };
}
