import type { Benchmark } from '../../core/benchmark';
import type { Metric, Task } from '../../core/task';

export const proportion = (name: string, label: string): Metric => ({ name, label, kind: 'proportion' });

/** What the suite's generation tasks have in common. */
export function describeTask<Row>(
  benchmark: Benchmark<Row>,
): Pick<Task<Row>, 'id' | 'title' | 'version' | 'kind' | 'benchmark' | 'average'> {
  const id = benchmark.id.replaceAll('_', '-');
  return { id, title: benchmark.title, version: 1, kind: 'generation', benchmark, average: 'micro' };
}
