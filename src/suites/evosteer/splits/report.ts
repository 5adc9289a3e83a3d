/** Findings in words and tables, for the command and the panel alike. A table's first line holds its headings. */

import { taskOf } from '..';
import type { Hit, TestQuestions } from './overlap';
import type { Block, PoolAudit } from './pool';

export interface Overlap extends Pick<TestQuestions, 'unchecked'> {
  rows: number;
  questions: number;
  hits: Hit[];
}

const count = (value: number): string => value.toLocaleString('en');

export function describeOverlap({ rows, questions, hits }: Overlap): string {
  const rowsHit = new Set(hits.map(({ row }) => row)).size;
  return `Rows with a test question: ${count(rowsHit)} of ${count(rows)}. Test questions looked for: ${count(questions)}.`;
}

export function describeMatch({ share }: Hit): string {
  return share === 1 ? 'whole question' : `${Math.floor(100 * share)}% of the question`;
}

export function describeAudit({ rows, faults }: PoolAudit): string {
  const verdict = faults.length === 0 ? 'follows every rule, and holds no test item' : 'breaks the rules';
  return `The pool of ${count(rows)} rows ${verdict}.`;
}

export function auditTable({ blocks }: PoolAudit): string[][] {
  return [
    ['Task type', 'Rows', 'Distinct', 'Repeats', 'Test items'],
    ...blocks.map(({ type, rows, distinct, repeats, testItems }) => [
      taskOf(type).title,
      ...[rows, distinct, repeats, testItems].map(count),
    ]),
  ];
}

export function blocksTable(blocks: readonly Block[]): string[][] {
  return [
    ['Task type', 'Candidates', 'Bad answer', 'Duplicate', 'In a test set', 'Rows'],
    ...blocks.map(({ type, candidates, removed, rows }) => [
      taskOf(type).title,
      ...[candidates, removed.unusableAnswer, removed.duplicate, removed.inTestSet, rows.length].map(count),
    ]),
  ];
}
