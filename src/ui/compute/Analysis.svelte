<!-- @component Everything that follows from a set of points, one task at a time. -->
<script lang="ts">
  import { pointsCsv } from '../../results/compute/export';
  import { distinct, panelsOf } from '../../results/compute/panels';
  import { type ComputePoint, formatFlops } from '../../results/compute/point';
  import { parseQuantity } from '../../results/compute/quantity';
  import { download } from '../download';
  import BudgetAnswers from './BudgetAnswers.svelte';
  import SizePanel from './SizePanel.svelte';

  let { points }: { points: readonly ComputePoint[] } = $props();

  let chosenTask = $state('');
  let typedBudget = $state('');

  const tasks = $derived(distinct(points, 'task'));
  const methods = $derived(distinct(points, 'method'));
  const task = $derived(tasks.includes(chosenTask) ? chosenTask : tasks[0]);
  const panels = $derived(panelsOf(points, task));

  /** Until one is typed: the median cost, rounded up so that its own point is affordable. */
  const suggestedBudget = $derived.by(() => {
    const costs = panels.flatMap((panel) => panel.points.map(({ flops }) => flops)).sort((a, b) => a - b);
    const median = costs[Math.floor(costs.length / 2)];
    const unit = 10 ** Math.floor(Math.log10(median));
    return formatFlops(Math.ceil(median / unit) * unit);
  });
  const budgetFlops = $derived(parseQuantity(typedBudget.trim() || suggestedBudget));
</script>

<section class="card stack">
  <div class="row spread">
    <h2>Which is best at this budget?</h2>
    <button class="button" onclick={() => download(new File([pointsCsv(points)], 'compute.csv', { type: 'text/csv' }))}>
      Save CSV
    </button>
  </div>
  <div class="columns">
    <label class="field">
      Task
      <select bind:value={() => task, (chosen) => (chosenTask = chosen)}>
        {#each tasks as option (option)}<option>{option}</option>{/each}
      </select>
    </label>
    <label class="field">
      Budget in FLOPs
      <input placeholder={suggestedBudget} aria-invalid={budgetFlops === undefined} bind:value={typedBudget} />
    </label>
  </div>
  <div role="status">
    {#if budgetFlops === undefined}
      <p>Write the budget as a number, such as {suggestedBudget} or 500 PFLOPs.</p>
    {:else}
      <BudgetAnswers {panels} {budgetFlops} />
    {/if}
  </div>
  {#if panels.length > 1}
    <small>Model sizes are kept apart: a gap between them shows the effect of size, not of the data.</small>
  {/if}
</section>

{#each panels as panel (panel.size)}
  <SizePanel {panel} {methods} {budgetFlops} />
{/each}
