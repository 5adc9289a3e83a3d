<!-- @component A result's averages and tasks. It needs no samples, store or task code. -->
<script lang="ts">
  import type { Result } from '../../results/schema';
  import IntervalRows from '../charts/IntervalRows.svelte';
  import Notice from '../components/Notice.svelte';
  import Headline from './Headline.svelte';
  import { againstChance, measuresOf, rowOf, type Measure } from './measures';
  import { sectionsOf } from './sections';
  import TaskRows from './TaskRows.svelte';

  let { result, taskHref }: { result: Result; taskHref?: (id: string) => string } = $props();

  const tasks = $derived(Object.values(result.tasks));
  const soleHeadline = $derived(tasks.length === 1 ? measuresOf(result).at(0) : undefined);
</script>

{#snippet lead(measure: Measure)}
  <Headline {measure} />
  {#if againstChance(measure)}<p class="verdict">{againstChance(measure)}</p>{/if}
{/snippet}

{#if soleHeadline}
  <section class="card stack" aria-label="Score">
    {@render lead(soleHeadline)}
    {#each tasks[0].notices as notice, index (index)}<Notice tone="warn">{notice}</Notice>{/each}
  </section>
{:else}
  {#each sectionsOf(result) as { id, title, overall, groups } (id)}
    <section class="card stack">
      <h2>{title}</h2>
      {#each overall as measure (measure.key)}{@render lead(measure)}{/each}
      {#each groups as group, index (index)}
        <div class="group">
          {#if group.average && overall.length > 0}
            <IntervalRows rows={[{ ...rowOf(group.average), colour: 'var(--ink)' }]} axis={false} />
          {:else if group.average}
            <div class="stack">{@render lead(group.average)}</div>
          {:else if groups.length > 1}
            <h3 class="eyebrow">{group.label || 'Other tasks'}</h3>
          {/if}
          <TaskRows {result} ids={group.tasks} {taskHref} />
        </div>
      {/each}
      <small>Scores are in percent, with 95% intervals. Hatching reaches up to what guessing would score.</small>
    </section>
  {/each}
{/if}

<style>
  .verdict {
    font: 1.25rem/1.3 var(--font-display);
  }

  .group {
    padding-top: var(--space-3);
    border-top: 1px solid var(--line);
  }
</style>
