<!-- @component A run until decided: the gap between two models, and its interval as it closes in. -->
<script lang="ts">
  import { formatSigned } from '../../results/compare/verdict';
  import { countOf } from '../../results/format';
  import LineChart from '../charts/LineChart.svelte';
  import { extentOf, seriesColour } from '../charts/types';
  import DifferenceRows from '../compare/DifferenceRows.svelte';
  import Notice from '../components/Notice.svelte';
  import ProgressBar from '../components/ProgressBar.svelte';
  import { liveRun } from '../live/live-run.svelte';
  import Preparing from '../live/Preparing.svelte';
  import Reason from '../live/Reason.svelte';
  import { taskTitle } from '../live/task-title';
  import type { Decision } from './decision.svelte';

  let { decision }: { decision: Decision } = $props();

  const { turns, comparison, history } = $derived(decision);
  const views = $derived(turns.map(({ view }) => view));
  // Every round says these again.
  const notices = $derived(
    new Set(views.flatMap((view) => [...(view.runtime?.check.fallbacks ?? []), ...view.notices])),
  );
  const problems = $derived(
    new Map(views.flatMap((view) => view.problems.map(({ task, message }) => [task, message]))),
  );
  const roundItems = $derived(Math.max(1, ...views.map(({ progress }) => progress?.total ?? 0)));
</script>

<div class="row spread">
  <div>
    <p class="eyebrow">Running until decided</p>
    <h1>Which is better?</h1>
  </div>
  <button class="button" disabled={liveRun.stopping} onclick={() => liveRun.stop()}>
    {liveRun.stopping ? 'Stopping…' : 'Stop'}
  </button>
</div>
{#each notices as notice (notice)}<Notice tone="warn">{notice}</Notice>{/each}

<div class="columns">
  {#each turns as { model, view }, place (place)}
    {const done = $derived(view.progress?.done ?? 0)}
    <div class="stack tight">
      <h2 style:color={seriesColour(place)}>{'AB'[place]}: {model.source.id}</h2>
      <ProgressBar label="This round of {model.source.id}" share={done / roundItems} />
      <small>{countOf(done, 'item')}{place === decision.place ? ', working' : ', waiting its turn'}</small>
    </div>
  {/each}
</div>

{#if comparison}
  {const { headline } = $derived(comparison)}
  <section class="card stack" aria-label="The gap so far">
    <DifferenceRows differences={[headline]} />
    {#if history.length > 1}
      <LineChart
        description="The gap and its interval as items are added"
        series={[{ label: 'B minus A', points: history }]}
        intervals="band"
        xLabel="items"
        formatY={(value) => formatSigned(value, headline.kind)}
        yDomain={extentOf(history, 0)}
      />
    {/if}
    <small>The run ends when the interval clears zero. It is wider than usual, so that stopping then is fair.</small>
  </section>
{:else}
  <Preparing view={views[decision.place]} />
{/if}
{#each problems as [task, reason] (task)}<Notice tone="warn"><Reason title={taskTitle(task)} {reason} /></Notice>{/each}

<style>
  h2 {
    font-size: var(--text-large);
    overflow-wrap: anywhere;
  }
</style>
