import type { Suite, SuiteAverage, Task } from '../../core/task';
import { alfworld, alfworldLikeliest } from './alfworld';
import { aime2026, mathHard } from './mathematics';
import { mbppPlus } from './mbpp-plus';
import { gpqaDiamond, hotpotqa, medqa, musique, nqOpen, triviaqa } from './questions';
import { sweBenchVerified } from './swe-bench';
import { webshop } from './webshop';

const IN_DISTRIBUTION: Task[] = [hotpotqa, nqOpen, medqa, aime2026, mbppPlus, alfworld];
const OUT_OF_DISTRIBUTION: Task[] = [triviaqa, musique, gpqaDiamond, mathHard, sweBenchVerified, webshop];

const average = (name: string, label: string, tasks: Task[]): SuiteAverage => ({
  name,
  label,
  tasks: tasks.map(({ id }) => id),
});

export const suite: Suite = {
  id: 'evosteer',
  title: 'EvoSteer',
  summary: 'Questions, mathematics, code and two interactive environments: twelve test sets of up to 128 items.',
  citation:
    'Zhang et al., EvoSteer: Online Self-Evolving Graph Orchestration via Reference-Anchored Credit Assignment, 2026',
  note:
    "The items and scorers are EvoSteer's. The paper's own scores come from a multi-agent system, Qwen3.5-9B with " +
    'retrieval and Python, and are not comparable with one model answering directly. "In distribution" means that ' +
    "the paper's system trained on the set's task type and source, not that your model did.",
  tasks: [...IN_DISTRIBUTION, ...OUT_OF_DISTRIBUTION],
  extraTasks: [alfworldLikeliest],
  averages: [
    average('AverageInDistribution', 'In distribution', IN_DISTRIBUTION),
    average('AverageOutOfDistribution', 'Out of distribution', OUT_OF_DISTRIBUTION),
  ],
};
