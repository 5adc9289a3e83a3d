import { paretoFrontier } from '../../stats/frontier';
import { writeCsv } from '../export/csv';
import { distinct, groupBySize } from './panels';
import type { ComputePoint } from './point';

const COLUMNS = {
  name: 'name',
  task: 'task',
  method: 'method',
  model_size: 'size',
  training_flops: 'trainingFlops',
  selection_flops: 'selectionFlops',
  total_flops: 'flops',
  score: 'score',
  low: 'low',
  high: 'high',
} as const;

/** A file that `readPoints` reads back. */
export function pointsCsv(points: readonly ComputePoint[]): string {
  const groups = distinct(points, 'task').flatMap((task) => groupBySize(points, task));
  const onFrontier = new Set(groups.flatMap((group) => paretoFrontier(group)));
  const rows = points.map((point) => [
    ...Object.values(COLUMNS).map((field) => point[field]),
    onFrontier.has(point) ? 'yes' : 'no',
  ]);
  return writeCsv([[...Object.keys(COLUMNS), 'on_frontier'], ...rows]);
}
