<!-- @component A run under way: how far it is, what goes by, and the score as it settles. -->
<script lang="ts">
  import { formatCount, formatMetric } from '../../results/format';
  import IntervalBar from '../charts/IntervalBar.svelte';
  import LineChart from '../charts/LineChart.svelte';
  import RulerAxis from '../charts/RulerAxis.svelte';
  import Facts from '../components/Facts.svelte';
  import ProgressBar from '../components/ProgressBar.svelte';
  import { formatDuration } from '../format';
  import Headline from '../result/Headline.svelte';
  import TaskRows from '../result/TaskRows.svelte';
  import PassingItem from './PassingItem.svelte';
  import type { RunView } from './run-view.svelte';

  let { view }: { view: RunView } = $props();

  const { progress, headline, history, record } = $derived(view);
  const taskIds = $derived(Object.keys(record?.summary.tasks ?? {}));

  function formatSpeed(itemsPerSecond: number): string {
    if (itemsPerSecond <= 0) return '…';
    return itemsPerSecond >= 1
      ? `${itemsPerSecond.toFixed(1)} items/s`
      : `${(1 / itemsPerSecond).toFixed(1)} s an item`;
  }
</script>

{#if progress}
  <div class="stack tight">
    <ProgressBar label="Items scored" share={progress.done / Math.max(1, progress.total)} />
    <Facts
      facts={{
        Items: `${formatCount(progress.done)} of ${formatCount(progress.total)}`,
        Speed: formatSpeed(progress.itemsPerSecond),
        'Time left': progress.secondsLeft === undefined ? '…' : formatDuration(progress.secondsLeft),
      }}
    />
  </div>
{/if}

<div class="columns" style:--column="22rem">
  <section class="card stack" aria-label="Score so far">
    {#if headline}
      {const proportion = $derived(headline.kind === 'proportion')}
      <Headline measure={headline} />
      <LineChart
        description="The score and its interval as items are added"
        series={[{ label: headline.label, points: history }]}
        intervals="band"
        xLabel="items"
        formatY={(value) => formatMetric(value, headline.kind).replace('.0%', '%')}
        yDomain={proportion ? [0, 1] : undefined}
        chance={headline.chance}
        height={200}
      />
      {#if progress && progress.done > headline.n}
        <small>
          The score takes items in their fixed order, so it trails the count above: quick ones are no fair sample.
        </small>
      {/if}
    {:else}
      <p class="muted">The score appears when the first items are done.</p>
      <div><IntervalBar large /><RulerAxis /></div>
    {/if}
  </section>
  <PassingItem {view} />
</div>

{#if record && taskIds.length > 1}
  <section class="card stack tight">
    <h2>Tasks so far</h2>
    <TaskRows result={record.summary} ids={taskIds} />
  </section>
{/if}
