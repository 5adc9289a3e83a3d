<!-- @component The items on which two runs differ, with both answers side by side. -->
<script lang="ts">
  import type { Comparison, Side } from '../../results/compare';
  import type { Flip } from '../../results/compare/flips';
  import { formatCount } from '../../results/format';
  import { seriesColour } from '../charts/types';
  import Badge from '../components/Badge.svelte';
  import Segmented from '../components/Segmented.svelte';
  import Replay from '../episodes/Replay.svelte';
  import Answer from '../samples/Answer.svelte';
  import ExactPrompt from '../samples/ExactPrompt.svelte';
  import ItemList from '../samples/ItemList.svelte';
  import { standingOf } from '../samples/reading';

  let { flips, comparison }: { flips: Flip[]; comparison: Comparison } = $props();

  const SIDES: Side[] = ['a', 'b'];
  let show = $state<Side | 'all'>('all');
  let task = $state('');

  const entries = $derived(
    flips.map((flip) => ({ ...flip, key: `${flip.task} ${flip.pair.a.id}`, sample: flip.pair.a })),
  );
  const titles = $derived(Object.fromEntries(comparison.tasks.map(({ id, label }) => [id, label])));
  const inTask = $derived(entries.filter((flip) => !task || flip.task === task));
  const wonBy = (side: Side | 'all') => inTask.filter(({ winner }) => side === 'all' || winner === side);
  const options = $derived({
    all: 'All',
    a: `A better (${formatCount(wonBy('a').length)})`,
    b: `B better (${formatCount(wonBy('b').length)})`,
  });
</script>

<section class="card stack">
  <h2>Items that flipped</h2>
  {#if flips.length === 0}
    <p class="muted">None: the two runs score the same on every item that they share.</p>
  {:else}
    <div class="row spread">
      <Segmented label="Show" {options} bind:value={show} />
      {#if comparison.tasks.length > 1}
        <select aria-label="Task" bind:value={task}>
          <option value="">All tasks</option>
          {#each comparison.tasks as { id, label } (id)}<option value={id}>{label}</option>{/each}
        </select>
      {/if}
    </div>
    <ItemList entries={wonBy(show)} titleOf={(id) => titles[id]}>
      {#snippet badges({ pair })}
        {#each SIDES as side (side)}
          {const { tone, label } = $derived(standingOf(pair[side]))}
          <Badge {tone}>{side.toUpperCase()}: {label}</Badge>
        {/each}
      {/snippet}
      {#snippet body({ task, pair })}
        {const samePrompt = $derived(pair.a.prompt === pair.b.prompt)}
        {#if samePrompt}<ExactPrompt sample={pair.a} />{/if}
        <div class="columns sides">
          {#each SIDES as side, index (side)}
            <div class="stack tight">
              <h3 style:color={seriesColour(index)}>{side.toUpperCase()}: {comparison.names[side]}</h3>
              {#if !samePrompt}<ExactPrompt sample={pair[side]} />{/if}
              <Replay {task} sample={pair[side]} label="Episode of {side.toUpperCase()}" />
              <Answer sample={pair[side]} />
            </div>
          {/each}
        </div>
      {/snippet}
    </ItemList>
  {/if}
</section>

<style>
  .sides {
    --column: 20rem;
    column-gap: var(--space-6);
  }
</style>
