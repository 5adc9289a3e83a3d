import type { Suite } from '../../core/task';
import { bbhTask } from './bbh';
import { ifevalTask } from './ifeval';
import { mmluTask } from './mmlu';

const tasks = [mmluTask, bbhTask, ifevalTask];

export const suite: Suite = {
  id: 'compute-constrained',
  title: 'Compute-Constrained',
  summary: 'Knowledge, reasoning and instruction following, to see which fine-tuning runs were worth their compute.',
  citation: 'Yin and Rush, Compute-Constrained Data Selection, 2024 (arXiv:2410.16208)',
  note:
    'The paper reports each task alone, with no average, for models of 7 to 70 billion parameters. ' +
    'Its BBH scores ignore punctuation and cover 40 unlisted items a task, and its IFEval prompts use one chat ' +
    'format for every model, so only MMLU can be compared closely.',
  tasks,
  averages: [{ name: 'Average', label: 'Average', tasks: tasks.map(({ id }) => id) }],
  published: [
    {
      label: '7B, all data',
      scores: { [mmluTask.id]: 47.32, [bbhTask.id]: 42.19, [ifevalTask.id]: 32.53 },
    },
    { label: '13B, all data', scores: { [mmluTask.id]: 55.5, [bbhTask.id]: 52.78 } },
    { label: '70B, all data', scores: { [mmluTask.id]: 70.05, [bbhTask.id]: 71.25 } },
  ],
};
