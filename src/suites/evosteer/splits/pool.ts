/** Builds and audits EvoSteer's training pool. No evaluation uses it. */

import * as v from 'valibot';
import type { DataFiles } from '../../../core/benchmark';
import { UserError } from '../../../core/errors';
import { jsonLines } from '../../../benchmarks/formats';
import { checkRows, firstSource, readRows } from '../../../benchmarks/rows';
import * as readers from '../../../benchmarks/evosteer/candidates';
import { IN_DISTRIBUTION, POOL_FILES, SetRow, type TaskType } from '../../../benchmarks/evosteer/published';
import { byDigest } from '../../../benchmarks/evosteer/ranking';
import { hasUnusableAnswer, identityOf, leakFinder } from './removals';
import { nameSome, type NamedRows } from './test-sets';

const BLOCK_ROWS = 1280;

export interface Block {
  type: TaskType;
  candidates: number;
  removed: { unusableAnswer: number; duplicate: number; inTestSet: number };
  rows: SetRow[];
}

export interface PoolAudit {
  rows: number;
  blocks: { type: TaskType; rows: number; distinct: number; repeats: number; testItems: number }[];
  /** A sentence for each rule that the pool breaks. */
  faults: string[];
}

const PoolRow = v.looseObject({
  ...SetRow.entries,
  task_type: v.picklist(IN_DISTRIBUTION),
  task_id: v.string(),
  repeat: v.number(),
});
type PoolRow = v.InferOutput<typeof PoolRow>;

const UPSTREAM_READERS: Partial<Record<TaskType, readers.CandidateReader>> = {
  hotpotqa: readers.hotpotqa,
  nq_open: readers.nqOpen,
  medqa: readers.medqa,
  aime_2026: readers.pastAime,
  mbpp_plus: readers.mbppPlus,
};

/** A file holds rows in EvoSteer's own form, which have a `source_id`, or as their upstream publishes them. */
export function readCandidates(type: TaskType, { name, rows }: NamedRows): SetRow[] {
  const readUpstream = UPSTREAM_READERS[type];
  if (readUpstream && !v.is(v.object({ source_id: v.unknown() }), rows[0])) return readUpstream(rows, name);
  const source_id = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
  if (type !== 'alfworld') return checkRows(v.looseObject({ source_id, prompt: v.string() }), rows, name);

  const games = checkRows(v.looseObject({ source_id }), rows, name);
  const places = new Map(
    games
      .map((game) => game.source_id)
      .sort()
      .map((path, index) => [path, index]),
  );
  return games.map((game) => ({ prompt: null, answer: null, index: places.get(game.source_id), ...game }));
}

export function buildBlock(type: TaskType, candidates: readonly SetRow[], testRows: readonly SetRow[]): Block {
  const usable = candidates.filter((row) => !hasUnusableAnswer(type, row));
  const distinct = firstOfEach(usable, identityOf);
  const findLeak = leakFinder(type, testRows);
  const kept = distinct.filter((row) => !findLeak(row));
  if (kept.length === 0) throw new UserError(`No ${type} candidate is left after the removals. Give a training file.`);
  if (firstOfEach(kept, (row) => row.source_id).length < kept.length) {
    throw new UserError(`Two different ${type} candidates have the same source_id. Give each its own.`);
  }
  const removed = {
    unusableAnswer: candidates.length - usable.length,
    duplicate: usable.length - distinct.length,
    inTestSet: distinct.length - kept.length,
  };
  return { type, candidates: candidates.length, removed, rows: rankAndCycle(type, kept) };
}

function firstOfEach<Row>(rows: readonly Row[], keyOf: (row: Row) => string): Row[] {
  const seen = new Set<string>();
  return rows.filter((row) => {
    const key = keyOf(row);
    return !seen.has(key) && seen.add(key);
  });
}

function rankAndCycle(type: TaskType, candidates: readonly SetRow[]): PoolRow[] {
  const ranked = byDigest(candidates, ({ source_id }) => `train:${type}:${source_id}`);
  return Array.from({ length: BLOCK_ROWS }, (_, position) => {
    const row = ranked[position % ranked.length];
    const repeat = Math.floor(position / ranked.length);
    const name = type === 'alfworld' ? `train/${String(row.index).padStart(6, '0')}` : row.source_id;
    const task_id = `${type}/${name}${repeat > 0 ? `~r${repeat}` : ''}`;
    return { ...row, kind: type, task_type: type, task_id, split: 'train', repeat };
  });
}

export async function readPublishedPool(files: DataFiles): Promise<NamedRows> {
  const name = "EvoSteer's training pool";
  const sources = POOL_FILES.map((file) => () => readRows(files, file, jsonLines, PoolRow));
  return { name, rows: await firstSource(name, sources, files) };
}

export function auditPool({ name, rows }: NamedRows, testRows: readonly SetRow[]): PoolAudit {
  const pool = checkRows(PoolRow, rows, name);
  const faults: string[] = [];
  const places = pool.map(({ task_type }) => IN_DISTRIBUTION.indexOf(task_type));
  if (places.some((place, index) => place < places[index - 1])) {
    faults.push(`The rows are not in blocks in the order ${IN_DISTRIBUTION.join(', ')}.`);
  }

  const blocks = IN_DISTRIBUTION.map((type) => {
    const block = pool.filter(({ task_type }) => task_type === type);
    const distinct = firstOfEach(block, (row) => row.source_id);
    const leaks = block.length > 0 ? distinct.filter(leakFinder(type, testRows)) : [];
    faults.push(...blockFaults(type, block, distinct));
    if (leaks.length > 0) faults.push(`${type} holds test items: ${nameSome(leaks)}.`);
    const repeats = block.length - distinct.length;
    return { type, rows: block.length, distinct: distinct.length, repeats, testItems: leaks.length };
  });
  return { rows: pool.length, blocks, faults };
}

function blockFaults(type: TaskType, block: PoolRow[], distinct: PoolRow[]): string[] {
  if (block.length !== BLOCK_ROWS) return [`${type} has ${block.length} rows, not ${BLOCK_ROWS}.`];
  const faults: string[] = [];
  const expected = rankAndCycle(type, distinct);
  const misplaced = block.filter((row, position) =>
    (['source_id', 'repeat', 'task_id'] as const).some((field) => row[field] !== expected[position][field]),
  );
  if (misplaced.length > 0) faults.push(`${type} has rows that break the ranking or cycling: ${nameSome(misplaced)}.`);

  const firsts = new Set(firstOfEach(distinct, identityOf));
  const duplicates = distinct.filter((row) => !firsts.has(row));
  if (duplicates.length > 0) faults.push(`${type} repeats a question under another id: ${nameSome(duplicates)}.`);
  return faults;
}
