import { TASKS } from '../../suites';

/** For a task that has no result yet to take its title from. */
export function taskTitle(id: string): string {
  return TASKS.find((task) => task.id === id)?.title ?? id;
}
