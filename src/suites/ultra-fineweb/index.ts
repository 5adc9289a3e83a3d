import type { Suite } from '../../core/task';
import { PUBLISHED } from './published';
import { CHINESE_TASKS, ENGLISH_TASKS } from './tasks';

const tasks = [...ENGLISH_TASKS, ...CHINESE_TASKS];

export const suite: Suite = {
  id: 'ultra-fineweb',
  title: 'Ultra-FineWeb',
  summary: 'Eleven zero-shot tasks in English and Chinese, for comparing the data that small models were trained on.',
  citation:
    'Wang et al., Ultra-FineWeb: Efficient Data Filtering and Verification for High-Quality LLM Training Data, 2025 (arXiv:2505.05427)',
  note:
    'The published columns are 1.2B models trained on about 100B tokens, scored on whole splits. The authors released no ' +
    'evaluation code: the prompts are those of the Lighteval setup that they cite, and their figures are most likely plain ' +
    'accuracy, as here. Model cards usually quote normalised accuracy, and lm-eval uses other prompts for most of these tasks.',
  tasks,
  averages: [
    { name: 'Average', label: 'Average', tasks: tasks.map(({ id }) => id) },
    { name: 'AverageEnglish', label: 'Average-English', tasks: ENGLISH_TASKS.map(({ id }) => id) },
    { name: 'AverageChinese', label: 'Average-Chinese', tasks: CHINESE_TASKS.map(({ id }) => id) },
  ],
  published: PUBLISHED,
};
