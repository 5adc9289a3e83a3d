import type { Sample } from '../../core/sample';
import { groupBySubject } from '../../stats/order';
import type { Origin } from '../lm-eval-names';

/** Gives out names that are safe for files and tasks, and never the same one twice. */
export class Names {
  private readonly taken = new Map<string, number>();

  take(...words: string[]): string {
    const name = words
      .join('_')
      .replace(/[^a-z0-9]+/gi, '_')
      .toLowerCase()
      .slice(0, 120);
    const count = (this.taken.get(name) ?? 0) + 1;
    this.taken.set(name, count);
    // No other name has two underscores in a row.
    return count === 1 ? name : `${name}__${count}`;
  }
}

/** The harness makes each subject a task, and their benchmark a group. */
export function splitBySubject(samples: readonly Sample[]): [subject: string, samples: Sample[]][] {
  return [...groupBySubject(samples, ({ subject }) => subject)];
}

export function originOf(task: string, { id, subject }: Sample): Origin {
  return { pocket_eval_task: task, pocket_eval_id: id, ...(subject !== undefined && { pocket_eval_subject: subject }) };
}

export function jsonLines(rows: readonly unknown[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}
