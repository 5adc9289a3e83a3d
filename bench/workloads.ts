import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import type { DataFiles } from '../src/core/benchmark';
import type { Model } from '../src/core/model';
import { SettingsSchema } from '../src/core/recipe';
import type { TaskContext } from '../src/core/task';
import { seededOrder } from '../src/stats/order';
import { suite as computeConstrained } from '../src/suites/compute-constrained';
import { suite as ultraFineweb } from '../src/suites/ultra-fineweb';
import type { ItemWork } from './lab/work';

export interface Workload {
  name: string;
  task: string;
  items: number;
  oneSubject?: boolean;
}

export const NEW_TOKENS = 48;

export const WORKLOADS: Workload[] = [
  { name: 'ARC-Easy', task: 'ultra-fineweb/arc-easy', items: 48 },
  { name: 'PIQA', task: 'ultra-fineweb/piqa', items: 32 },
  { name: 'HellaSwag', task: 'ultra-fineweb/hellaswag', items: 20 },
  { name: 'CMMLU', task: 'ultra-fineweb/cmmlu', items: 10, oneSubject: true },
  { name: 'MMLU', task: 'compute-constrained/mmlu', items: 20, oneSubject: true },
  { name: 'IFEval', task: 'compute-constrained/ifeval', items: 12 },
  { name: 'BBH', task: 'compute-constrained/bbh', items: 8, oneSubject: true },
];

/** A file of three questions of 2,000 tokens: SmolLM2 has one for each digit, space and comma. */
export const LONG_QUESTIONS = [0, 1, 2]
  .map((row) => Array.from({ length: 400 }, (_, index) => 100 + ((index * 7 + row * 211) % 900)).join(', '))
  .map((question) => JSON.stringify({ question, choices: ['odd', 'even'], answer: 'A' }))
  .join('\n');

export const mirroredFiles = (mirror: string): DataFiles => ({
  read: async ({ url }) => new Uint8Array(await readFile(join(mirror, url.replace('https://', '')))),
  supplied: () => undefined,
});

/** What the real task asks of a model for items drawn from `seed`. Replies get a fixed length and no stop string. */
export async function drawWork(
  { task: id, items, oneSubject }: Workload,
  seed: number,
  mirror: string,
  text: Pick<Model, 'window' | 'countTokens' | 'chatPrompt'>,
): Promise<ItemWork[]> {
  const task = [...ultraFineweb.tasks, ...computeConstrained.tasks].find((each) => each.id === id);
  if (!task) throw new Error(`There is no task ${id}.`);
  const files = mirroredFiles(mirror);
  const order = seededOrder(await task.benchmark.sources[0](files), seed);
  const drawn = order.filter(({ subject }) => !oneSubject || subject === order[0].subject).slice(0, items);
  const settings = v.parse(SettingsSchema, {});
  return Promise.all(
    drawn.map(
      (item) =>
        new Promise<ItemWork>((resolve, reject) => {
          const neverAnswer = (work: ItemWork): Promise<never> => new Promise(() => resolve(work));
          const model: Model = {
            ...text,
            loglikelihood: (requests) => neverAnswer({ requests: [...requests] }),
            generate: ({ prompt }) => neverAnswer({ prompt, maxNewTokens: NEW_TOKENS }),
          };
          task.run(item, { model, files, settings } as TaskContext).catch(reject);
        }),
    ),
  );
}
