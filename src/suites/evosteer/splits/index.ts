/** What the command and the panel offer, from files to findings. */

import { IN_DISTRIBUTION, type Kind, type TaskType } from '../../../benchmarks/evosteer/published';
import type { DataFiles } from '../../../core/benchmark';
import { UserError } from '../../../core/errors';
import type { Task } from '../../../core/task';
import { OverlapFinder, readTestQuestions, type Hit } from './overlap';
import { auditPool, buildBlock, readCandidates, readPublishedPool, type Block, type PoolAudit } from './pool';
import type { Overlap } from './report';
import { checkTestSet, readPublishedSets, takesFile, type SetCheck } from './test-sets';
import { readUserRows, streamRecords } from './user-files';

/** With no `upstream` files, the pinned ones are downloaded. */
export async function checkSet(kind: Kind, files: DataFiles, upstream: readonly File[] = []): Promise<SetCheck> {
  if (upstream.length === 0) return checkTestSet(kind, files);
  if (!takesFile(kind)) throw new UserError(`The ${kind} set is not rebuilt from a file. Check it without one.`);
  if (kind === 'gpqa_diamond') return checkTestSet(kind, { ...files, supplied: () => upstream[0] });
  return checkTestSet(kind, files, await readUserRows(upstream));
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

export async function findOverlap(file: File, tasks: readonly Task[], files: DataFiles): Promise<Overlap> {
  const { questions, unchecked } = await readTestQuestions(
    tasks.map(({ benchmark }) => benchmark),
    files,
  );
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
