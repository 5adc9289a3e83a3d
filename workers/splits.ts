import { expose } from 'comlink';
import type { Kind, TaskType } from '../src/benchmarks/evosteer/published';
import { createDataFiles, type FileAccess } from '../src/files';
import { resolveTasks } from '../src/suites';
import { buildPool, checkPool, checkSet, findOverlap } from '../src/suites/evosteer/splits';

const splits = {
  checkSet: (access: FileAccess, kind: Kind, upstream: File[]) => checkSet(kind, createDataFiles(access), upstream),
  checkPool: (access: FileAccess, pool?: File) => checkPool(createDataFiles(access), pool),
  buildPool: (access: FileAccess, candidates: Partial<Record<TaskType, File[]>>) =>
    buildPool(candidates, createDataFiles(access)),
  findOverlap: (access: FileAccess, file: File, tasks: string[]) =>
    findOverlap(file, resolveTasks(tasks), createDataFiles(access)),
};

export type Splits = typeof splits;

expose(splits);
