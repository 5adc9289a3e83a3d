/** Looks for test questions in a user's training data, whatever its columns are. */

import type { Benchmark, DataFiles, Item } from '../../../core/benchmark';
import { messageOf } from '../../../core/errors';
import * as v from 'valibot';
import { alfworld } from '../../../benchmarks/evosteer/alfworld';
import { publishedSources } from '../../../benchmarks/evosteer/published';
import { firstSource } from '../../../benchmarks/rows';
import { questionOf } from '../../../benchmarks/evosteer/prompts';

export interface TestQuestion {
  set: string;
  id: string;
  text: string;
  confidential?: boolean;
}

export interface TestQuestions {
  questions: TestQuestion[];
  unchecked: { set: string; reason: string }[];
}

export interface Hit {
  /** Counted from 1. */
  row: number;
  set: string;
  id: string;
  /** How much of the question's runs of words the row holds. 1 is the whole question. */
  share: number;
  /** Withheld for a confidential set. */
  question?: string;
}

const GRAM_WORDS = 8;
/** A shorter question turns up in other text by chance, so it must make up a whole line. */
const LEAST_CONTAINED_WORDS = 5;
/** Fewer runs in common may be a stock phrase, such as "Write a function to find the sum of". */
const LEAST_SHARED_GRAMS = 6;
/** Chinese has no spaces, so each character counts as a word. */
const WORD = /\p{Script=Han}|[^\P{L}\p{Script=Han}]+|\p{N}+/gu;
const QUESTION_FIELDS = ['question', 'problem_statement', 'prompt', 'input', 'instruction', 'text', 'before', 'after'];

/** ALFWorld's training games state the same tasks as its test games, so a game is known by its trial's name. */
const TRIAL_NAMES = publishedSources(
  'alfworld',
  v.pipe(
    v.object({ source_id: v.string() }),
    v.transform(({ source_id }) => ({ question: source_id.split('/').at(-2) })),
  ),
);

const wordsOf = (text: string): string[] => text.normalize('NFKC').toLowerCase().match(WORD) ?? [];

/** A set that cannot be had is named, and the others are still checked. */
export async function readTestQuestions(benchmarks: readonly Benchmark[], files: DataFiles): Promise<TestQuestions> {
  const found: TestQuestions = { questions: [], unchecked: [] };
  for (const benchmark of new Set(benchmarks)) {
    const { title: set, confidential } = benchmark;
    const sources = benchmark === alfworld ? TRIAL_NAMES : benchmark.sources;
    try {
      const items = await (sources.length === 1 ? sources[0](files) : firstSource<Item[]>(set, sources, files));
      for (const { id, row } of items) found.questions.push({ set, id, text: questionIn(row), confidential });
    } catch (error) {
      found.unchecked.push({ set, reason: messageOf(error) });
    }
  }
  return found;
}

function questionIn(row: unknown): string {
  const texts = QUESTION_FIELDS.map((field) => (row as Record<string, unknown>)[field]);
  return questionOf(texts.filter((text) => typeof text === 'string').join(' '));
}

/** Every text in a row, however deep: chat messages too. */
function textsIn(row: unknown): string[] {
  const texts: string[] = [];
  const waiting = [row];
  for (const value of waiting) {
    if (typeof value === 'string') texts.push(value);
    else if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) waiting.push(inner);
  }
  return texts;
}

/** Runs of words as a trie, so that one walk from each word of a text finds those of every length. */
interface Node {
  next?: Map<string, Node>;
  /** The questions that have the run which ends here. */
  questions?: number[];
}

export class OverlapFinder {
  readonly #root: Node = {};
  readonly #wholeLines = new Map<string, number[]>();
  /** For each question, how many distinct runs it has. */
  readonly #gramCounts: number[] = [];

  constructor(private readonly questions: readonly TestQuestion[]) {
    questions.forEach(({ text }, index) => this.#add(wordsOf(text), index));
  }

  #add(words: string[], index: number): void {
    this.#gramCounts[index] = 0;
    if (words.length < LEAST_CONTAINED_WORDS) {
      const line = words.join(' ');
      if (line) this.#wholeLines.set(line, [...(this.#wholeLines.get(line) ?? []), index]);
      return;
    }
    const length = Math.min(GRAM_WORDS, words.length);
    for (let start = 0; start + length <= words.length; start++) {
      let node = this.#root;
      for (const word of words.slice(start, start + length)) {
        node.next ??= new Map();
        const child = node.next.get(word) ?? {};
        node.next.set(word, child);
        node = child;
      }
      node.questions ??= [];
      if (node.questions.at(-1) === index) continue;
      node.questions.push(index);
      this.#gramCounts[index]++;
    }
  }

  /** `number` counts rows from 1. */
  hitsIn(row: unknown, number: number): Hit[] {
    const texts = textsIn(row);
    const shares = new Map<number, number>();
    for (const [index, shared] of this.#sharedGrams(texts)) {
      const share = shared / this.#gramCounts[index];
      if (share === 1 || (share >= 0.5 && shared >= LEAST_SHARED_GRAMS)) shares.set(index, share);
    }
    for (const line of this.#wholeLines.size > 0 ? texts.flatMap((text) => text.split('\n')) : []) {
      const key = wordsOf(line.replace(/^(question|q):/i, '')).join(' ');
      for (const index of this.#wholeLines.get(key) ?? []) shares.set(index, 1);
    }
    return [...shares].map(([index, share]) => {
      const { set, id, text, confidential } = this.questions[index];
      return { row: number, set, id, share, ...(!confidential && { question: text }) };
    });
  }

  #sharedGrams(texts: string[]): Map<number, number> {
    const found = new Set<number[]>();
    for (const words of texts.map(wordsOf)) {
      for (let start = 0; start < words.length; start++) {
        let node = this.#root.next?.get(words[start]);
        for (let end = start + 1; node; end++) {
          if (node.questions) found.add(node.questions);
          node = node.next?.get(words[end]);
        }
      }
    }
    const counts = new Map<number, number>();
    for (const index of [...found].flat()) counts.set(index, (counts.get(index) ?? 0) + 1);
    return counts;
  }
}
