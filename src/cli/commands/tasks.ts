import type { Command } from 'commander';
import { alignColumns, formatCount } from '../../results/format';
import { SUITES } from '../../suites';
import { print } from '../terminal';

export function register(program: Command): void {
  program.command('tasks').description('list the suites and their tasks').action(listTasks);
}

function listTasks(): void {
  const sections = SUITES.map(({ id, title, tasks, extraTasks = [] }) => {
    const rows = [...tasks, ...extraTasks].map((task) => {
      const notes = [task.shots === undefined ? '' : `${task.shots}-shot`, task.protocol];
      if (extraTasks.includes(task)) notes.push('only when named');
      return [`  ${task.id}`, formatCount(task.benchmark.expectedRows), notes.filter(Boolean).join(', ')];
    });
    return [`${id}: ${title}`, ...alignColumns(rows)].join('\n');
  });
  print(sections.join('\n\n'));
}
