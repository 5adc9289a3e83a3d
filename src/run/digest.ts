import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { ModelInfo, RuntimeInfo } from '../core/model';
import type { Settings } from '../core/recipe';
import type { TaskInfo } from '../results/schema';

/** The SHA-256 of the values as JSON lines. */
export function digestOf(values: readonly unknown[]): string {
  const hash = sha256.create();
  for (const value of values) hash.update(utf8ToBytes(`${JSON.stringify(value)}\n`));
  return bytesToHex(hash.digest());
}

export interface Scorer {
  info: ModelInfo;
  runtime: RuntimeInfo;
}

/**
 * Samples with equal keys are interchangeable. The files' digests stand for the weights, tokenizer and chat template;
 * the task's version for its prompt, stop strings and scorer. The model's name plays no part.
 */
export function sampleKey({ info, runtime }: Scorer, settings: Settings, taskId: string, task: TaskInfo): string {
  const { device: _asked, engine: _preferred, ...promptSettings } = settings;
  return digestOf([
    [sortedEntries(info.files), info.dtype],
    [runtime.device, runtime.engine, runtime.adapter],
    sortedEntries(promptSettings),
    [taskId, task.version, task.benchmark.id, task.protocol, task.labels, task.data.digest],
  ]);
}

function sortedEntries(record: object): [string, unknown][] {
  return Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1));
}
