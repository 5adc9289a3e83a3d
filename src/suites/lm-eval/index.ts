import type { Suite } from '../../core/task';
import { bbhCotFewshot } from './bbh';
import { CHOICE_TASKS } from './choices';
import { lambadaOpenAi } from './lambada';

const tasks = [...CHOICE_TASKS, lambadaOpenAi];

export const suite: Suite = {
  id: 'lm-eval',
  title: 'lm-eval',
  summary: 'Ten zero-shot tasks with the prompts and metrics of lm-evaluation-harness, which most model cards quote.',
  citation: 'Gao et al., The Language Model Evaluation Harness, version 0.4.13 (EleutherAI/lm-evaluation-harness)',
  note:
    'Compare only with zero-shot figures from this harness, and with the same metric: cards often quote acc_norm for ARC, ' +
    "HellaSwag, OpenBookQA and PIQA, and five shots for MMLU. The mean is Pocket Eval's; the harness has none. " +
    "Pythia's published figures come from a 2023 version of the harness, and later runs differ by up to two points.",
  tasks,
  extraTasks: [bbhCotFewshot],
  averages: [{ name: 'Average', label: 'Mean accuracy', tasks: tasks.map(({ id }) => id) }],
  // From the zero-shot results at step 143,000 in EleutherAI/pythia.
  published: [
    {
      label: 'Pythia-70M',
      scores: {
        'lm-eval/arc_easy': 37.37,
        'lm-eval/arc_challenge': 18.09,
        'lm-eval/piqa': 59.47,
        'lm-eval/winogrande': 52.8,
      },
    },
    {
      label: 'Pythia-160M',
      scores: {
        'lm-eval/arc_easy': 43.52,
        'lm-eval/arc_challenge': 18.77,
        'lm-eval/piqa': 62.73,
        'lm-eval/winogrande': 53.12,
      },
    },
  ],
};
