import { KINDS, type Kind } from '../../benchmarks/evosteer/published';
import { UserError } from '../../core/errors';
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

const taskIdOf = (kind: Kind): string => `evosteer/${kind.replaceAll('_', '-')}`;

export function taskOf(kind: Kind): Task {
  return suite.tasks.filter(({ id }) => id === taskIdOf(kind))[0];
}

/** A set's name in EvoSteer's files, from that name, a task id or the end of one. */
export function kindOf(name: string): Kind {
  const spelled = name.trim().toLowerCase().replace('evosteer/', '').replaceAll('-', '_');
  const kind = KINDS.find((known) => known === spelled);
  if (kind) return kind;
  throw new UserError(`EvoSteer has no set "${name}". Choose from: ${KINDS.join(', ').replaceAll('_', '-')}.`);
}
