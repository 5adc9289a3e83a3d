<!-- @component Each task's headline on one ruler, with whatever has to be said beside it. -->
<script lang="ts">
  import { countOf, formatMetric } from '../../results/format';
  import type { Result, TaskResult } from '../../results/schema';
  import IntervalRows from '../charts/IntervalRows.svelte';
  import type { IntervalRow } from '../charts/types';
  import Notice from '../components/Notice.svelte';
  import Labels from './Labels.svelte';
  import { rowOf, taskMeasures } from './measures';

  let { result, ids, taskHref }: { result: Result; ids: string[]; taskHref?: (id: string) => string } = $props();

  function taskRow(id: string): IntervalRow {
    const task = result.tasks[id];
    const [headline] = taskMeasures(id, task);
    const scored = headline ? rowOf(headline) : { figure: 'No score' };
    return {
      ...scored,
      ...(headline?.kind !== 'proportion' && { estimate: undefined }),
      key: id,
      label: task.info.title,
      href: taskHref?.(id),
      note: [...companionOf(task), countOf(task.n, 'item'), task.protocol].join(' · '),
    };
  }

  /** A task's one other metric, such as F1, stands beside its headline. More would crowd the row. */
  function companionOf({ info, metrics }: TaskResult): string[] {
    const others = info.metrics.length === 2 ? info.metrics.slice(1).filter(({ name }) => name in metrics) : [];
    return others.map(({ name, label, kind }) => `${label} ${formatMetric(metrics[name].value, kind)}`);
  }
</script>

<IntervalRows rows={ids.map(taskRow)}>
  {#snippet beneath({ key })}
    {const { labels, notices } = $derived(result.tasks[key])}
    {#if labels.length + notices.length > 0}
      <div class="caveats stack tight">
        <Labels {labels} />
        {#each notices as notice, index (index)}<Notice tone="warn">{notice}</Notice>{/each}
      </div>
    {/if}
  {/snippet}
</IntervalRows>

<style>
  .caveats {
    padding-block: var(--space-1);
  }
</style>
