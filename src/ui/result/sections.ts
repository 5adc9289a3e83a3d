import type { Result, SuiteInfo } from '../../results/schema';
import { averageMeasure, type Measure } from './measures';

export interface TaskGroup {
  /** Empty for tasks that belong to no narrower average. */
  label: string;
  average?: Measure;
  tasks: string[];
}

export interface Section {
  /** The suite's id; empty for the tasks that no suite averages. */
  id: string;
  title: string;
  /** The averages that span several groups. */
  overall: Measure[];
  groups: TaskGroup[];
}

/** Sorts a result's tasks by suite, and within a suite by its narrowest averages, such as English and Chinese. */
export function sectionsOf(result: Result): Section[] {
  const unplaced = new Set(Object.keys(result.tasks));
  const take = (ids: readonly string[]): string[] => ids.filter((id) => unplaced.delete(id));

  const sections = Object.entries(result.suiteInfo).map(([id, suite]) => {
    const measure = ({ name }: { name: string }): Measure | undefined => {
      const average = Object.values(result.suites[id] ?? {}).find((figure) => figure.name === name);
      return average && averageMeasure(result, id, average);
    };
    const narrowest = narrowestAverages(suite);
    const groups = narrowest.map((group) => ({
      label: group.label,
      average: measure(group),
      tasks: take(group.tasks),
    }));
    const others = take([...unplaced].filter((task) => task.startsWith(`${id}/`)));
    return {
      id,
      title: suite.title,
      overall: suite.averages.filter((average) => !narrowest.includes(average)).flatMap((wide) => measure(wide) ?? []),
      groups: [...groups, { label: '', tasks: others }].filter(({ tasks }) => tasks.length > 0),
    };
  });
  const rest = { id: '', title: 'Tasks', overall: [], groups: [{ label: '', tasks: [...unplaced] }] };
  return [...sections, rest].filter(({ groups }) => groups.some(({ tasks }) => tasks.length > 0));
}

function narrowestAverages({ averages }: SuiteInfo): SuiteInfo['averages'] {
  return averages.filter((outer) =>
    averages.every((inner) => inner === outer || !inner.tasks.every((task) => outer.tasks.includes(task))),
  );
}
