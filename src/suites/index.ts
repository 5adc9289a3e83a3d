import { UserError } from '../core/errors';
import type { Suite, Task } from '../core/task';

/** Each folder here is a suite, which its `index.ts` exports as `suite`. */
export const SUITES: readonly Suite[] = Object.values(
  import.meta.glob<Suite>('./*/index.ts', { eager: true, import: 'suite' }),
);

export const TASKS: readonly Task[] = SUITES.flatMap((suite) => [...suite.tasks, ...(suite.extraTasks ?? [])]);

/** Task ids and suite ids as tasks, each once. `ownTasks` are those made from the user's files. */
export function resolveTasks(ids: readonly string[], ownTasks: readonly Task[] = []): Task[] {
  const tasks = ids.flatMap((id) => {
    const found = [...ownTasks, ...TASKS].find((task) => task.id === id) ?? SUITES.find((s) => s.id === id)?.tasks;
    if (!found) throw unknownTask(id);
    return found;
  });
  return [...new Set(tasks)];
}

function unknownTask(id: string): UserError {
  const bare = (name: string): string => name.toLowerCase().replace(/^.*\/|[^a-z0-9]/g, '');
  const alike = TASKS.filter((task) => bare(task.id) === bare(id));
  const siblings = TASKS.filter((task) => task.id.startsWith(`${id.split('/')[0]}/`));
  const offered = [alike, siblings, SUITES].find((list) => list.length > 0) ?? [];
  return new UserError(`There is no task or suite "${id}". Choose from: ${offered.map(({ id }) => id).join(', ')}.`);
}
