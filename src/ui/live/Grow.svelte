<!-- @component Adds items to a finished run. -->
<script lang="ts">
  import type { Subset } from '../../core/recipe';
  import type { RunRecord } from '../../store';
  import { formatDuration } from '../format';
  import { totalOf } from '../result/measures';
  import ContinueButton from './ContinueButton.svelte';
  import { grownCount, withMoreItems, withSeconds } from '../../results/subsets';

  let { run }: { run: RunRecord } = $props();

  const { recipe, tasks } = $derived(run.summary);
  const ids = $derived(Object.keys(tasks));
  const canGrow = $derived(
    !recipe?.subset.ids && ids.some((id) => tasks[id].n < grownCount(run.summary, id, Infinity)),
  );

  /** The items and time that it adds to reach this many times the items, by the pace so far. */
  function growth(factor: number): { subset: Subset; seconds: number } {
    const added = Object.entries(tasks).map(
      ([id, { n, seconds }]) => ((grownCount(run.summary, id, factor) - n) * seconds) / Math.max(1, n),
    );
    return {
      subset: withMoreItems(run.summary, factor),
      seconds: added.reduce((total, seconds) => total + seconds, 0),
    };
  }

  const timed = $derived(withSeconds(run.summary, totalOf(run.summary, 'seconds') + 300));
  const options = $derived([
    { label: 'Twice the items', ...growth(2) },
    { label: 'Four times the items', ...growth(4) },
    { label: 'Every item', ...growth(Infinity) },
    // Timed shards could not be merged.
    ...(timed.shard ? [] : [{ label: 'Five more minutes', seconds: 0, subset: timed }]),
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
