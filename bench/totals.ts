import { readFileSync } from 'node:fs';
import type { Result } from '../src/results/schema';

export interface Totals {
  items: number;
  /** Of scoring alone. */
  seconds: number;
}

export function readTotals(resultFile: string): Totals {
  const tasks = Object.values((JSON.parse(readFileSync(resultFile, 'utf8')) as Result).tasks);
  const total = (field: 'n' | 'seconds'): number => tasks.reduce((sum, task) => sum + task[field], 0);
  return { items: total('n'), seconds: total('seconds') };
}
