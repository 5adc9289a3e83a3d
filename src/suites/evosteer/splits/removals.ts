/** EvoSteer's reasons for keeping a candidate out of its training pool. */

import { questionOf } from '../../../benchmarks/evosteer/prompts';
import { taskTypeOf, type Kind, type SetRow, type TaskType } from '../../../benchmarks/evosteer/published';

const GRAM_WORDS = 8;

function normalize(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^0-9a-z]+/g, ' ')
    .trim();
}

/** What makes two rows the same: the question, or for a game, which has none, its path. */
export function identityOf({ prompt, source_id }: SetRow): string {
  return prompt ? normalize(questionOf(prompt)) : source_id;
}

export function hasUnusableAnswer(type: TaskType, { answer }: SetRow): boolean {
  if (type !== 'hotpotqa' && type !== 'nq_open') return false;
  const answers: unknown[] = [answer].flat();
  const texts = answers.filter((text) => typeof text === 'string');
  return texts.every((text) => text.trim() === '') || texts.some((text) => text.includes('\n'));
}

/** Gives a function that finds the test item, if any, which a training row of this type would give away. */
export function leakFinder(type: TaskType, testRows: readonly SetRow[]): (row: SetRow) => SetRow | undefined {
  const held = testRows.filter(({ kind }) => taskTypeOf(kind as Kind) === type);
  const lookUp = (rows: SetRow[], keyOf: (row: SetRow) => string): ((row: SetRow) => SetRow | undefined) => {
    const byKey = new Map(rows.map((row) => [keyOf(row), row]));
    return (row) => byKey.get(keyOf(row));
  };

  if (type === 'mbpp_plus') {
    const problems = held.filter(({ kind }) => kind === type);
    const [byId, byStatement] = [lookUp(problems, (row) => row.source_id), lookUp(problems, statementOf)];
    return (row) => byId(row) ?? byStatement(row);
  }
  const byQuestion = lookUp(held, identityOf);
  if (type !== 'aime_2026') return byQuestion;

  // The same problem turns up in MATH with other typesetting.
  const heldGrams = held.map(gramsOf);
  return (row) => {
    const grams = gramsOf(row);
    return byQuestion(row) ?? held.find((_, index) => shareHalf(grams, heldGrams[index]));
  };
}

/** The first sentence without its digits, so that "divisible by 3" and "divisible by 11" are one problem. */
function statementOf({ prompt }: SetRow): string {
  const [sentence] = questionOf(prompt ?? '')
    .trim()
    .split(/(?<=[.?!])\s/, 1);
  return normalize(sentence).replace(/\d/g, '').trim();
}

function gramsOf(row: SetRow): Set<string> {
  const words = identityOf(row).split(' ');
  return new Set(words.slice(GRAM_WORDS - 1).map((_, start) => words.slice(start, start + GRAM_WORDS).join(' ')));
}

function shareHalf(a: Set<string>, b: Set<string>): boolean {
  const shared = [...a].filter((gram) => b.has(gram)).length;
  return shared > 0 && 2 * shared >= Math.min(a.size, b.size);
}
