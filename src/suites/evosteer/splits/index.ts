/** What the command and the panel offer, from files to findings. */

import { IN_DISTRIBUTION, type Kind, type TaskType } from '../../../benchmarks/evosteer/published';
import type { Benchmark, DataFiles } from '../../../core/benchmark';
import { UserError } from '../../../core/errors';
import { OverlapFinder, readTestQuestions, type Hit, type TestQuestions } from './overlap';
import { auditPool, buildBlock, readCandidates, readPublishedPool, type Block, type PoolAudit } from './pool';
import { checkTestSet, readPublishedSets, type SetCheck } from './test-sets';
import { readUserRows, streamRecords } from './user-files';

export interface Overlap extends Pick<TestQuestions, 'unchecked'> {
  rows: number;
  questions: number;
  hits: Hit[];
}

/** With no `upstream` files, the pinned ones are downloaded. */
export async function checkSet(kind: Kind, files: DataFiles, upstream: readonly File[] = []): Promise<SetCheck> {
  return checkTestSet(kind, files, upstream.length > 0 ? await readUserRows(upstream) : undefined);
}

/** A block for each task type that has files, in the pool's order. */
export async function buildPool(candidates: Partial<Record<TaskType, File[]>>, files: DataFiles): Promise<Block[]> {
  const testRows = await readPublishedSets(files);
  const blocks: Block[] = [];
  for (const type of IN_DISTRIBUTION) {
    const own = candidates[type] ?? [];
    if (own.length > 0) blocks.push(buildBlock(type, readCandidates(type, await readUserRows(own)), testRows));
  }
  return blocks;
}

/** With no `pool`, the published one is downloaded. */
export async function checkPool(files: DataFiles, pool?: File): Promise<PoolAudit> {
  const rows = pool ? await readUserRows([pool]) : await readPublishedPool(files);
  return auditPool(rows, await readPublishedSets(files));
}

export async function findOverlap(file: File, benchmarks: readonly Benchmark[], files: DataFiles): Promise<Overlap> {
  const { questions, unchecked } = await readTestQuestions(benchmarks, files);
  if (questions.length === 0) throw new UserError(`No test set could be checked. ${unchecked[0].reason}`);
  const finder = new OverlapFinder(questions);
  const hits: Hit[] = [];
  let rows = 0;
  for await (const { number, record } of streamRecords(file)) {
    rows++;
    hits.push(...finder.hitsIn(record, number));
  }
  if (rows === 0) throw new UserError(`${file.name} has no rows. Choose your training file.`);
  return { rows, questions: questions.length, hits, unchecked };
}
