<!-- @component Adds items to a finished run. -->
<script lang="ts">
  import type { Subset } from '../../core/recipe';
  import type { RunRecord } from '../../store';
  import { formatDuration } from '../format';
  import { totalOf } from '../result/measures';
  import ContinueButton from './ContinueButton.svelte';

  let { run }: { run: RunRecord } = $props();

  const { recipe, tasks } = $derived(run.summary);
  const canGrow = $derived(!recipe?.subset.ids && Object.values(tasks).some(({ n, info }) => n < info.data.rows));

  /** The items and time that it adds to reach this many times the items, by the pace so far. */
  function growth(factor: number): { subset: Subset; seconds: number } {
    const limits = Object.fromEntries(
      Object.entries(tasks).map(([id, { n, info }]) => [id, Math.min(info.data.rows, Math.max(1, n) * factor)]),
    );
    const added = Object.entries(tasks).map(([id, { n, seconds }]) => ((limits[id] - n) * seconds) / Math.max(1, n));
    // A task that could not run before gets as many items as the smallest of the others.
    const subset = { seed: recipe?.subset.seed ?? 0, limits, limit: Math.min(...Object.values(limits)) };
    return { subset, seconds: added.reduce((total, seconds) => total + seconds, 0) };
  }

  const options = $derived([
    { label: 'Twice the items', ...growth(2) },
    { label: 'Four times the items', ...growth(4) },
    { label: 'Every item', ...growth(Infinity) },
    {
      label: 'Five more minutes',
      seconds: 0,
      subset: { seed: recipe?.subset.seed ?? 0, seconds: totalOf(run.summary, 'seconds') + 300 },
    },
  ]);
  let chosen = $state(0);
</script>

{#if canGrow}
  <section class="card row spread">
    <div>
      <h2>Narrow the interval</h2>
      <p class="muted">Four times the items make it half as wide. Only the new ones are scored.</p>
    </div>
    <div class="row">
      <select aria-label="How far to grow the run" bind:value={chosen}>
        {#each options as { label, seconds }, index (label)}
          <option value={index}>{label}{seconds > 0 ? `, about ${formatDuration(seconds)}` : ''}</option>
        {/each}
      </select>
      <ContinueButton {run} label="Grow the run" subset={options[chosen].subset} />
    </div>
  </section>
{/if}
