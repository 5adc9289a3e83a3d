<!-- @component A comparison's verdict and the differences behind it. It needs no samples. -->
<script lang="ts">
  import { SCOPE_NOTE, SEQUENTIAL_NOTE } from '../../results/compare/verdict';
  import type { SharedComparison } from '../../results/link/schema';
  import Notice from '../components/Notice.svelte';
  import DifferenceRows from './DifferenceRows.svelte';

  let { comparison }: { comparison: SharedComparison & { verdict: string } } = $props();
  const { verdict, headline, averages, bitsPerByte, tasks, warnings } = $derived(comparison);
</script>

<section class="card stack loose" aria-label="Verdict">
  <p class="verdict">{verdict}</p>
  {#if warnings.length > 0}
    <Notice tone="warn">
      {#each warnings as warning, index (index)}<p>{warning}</p>{/each}
    </Notice>
  {/if}
  <DifferenceRows differences={averages.length > 0 ? averages : [headline]} />
  {#if bitsPerByte}<DifferenceRows differences={[bitsPerByte]} />{/if}
  <small>{comparison.sequential ? SEQUENTIAL_NOTE : ''} {SCOPE_NOTE}</small>
</section>

{#if tasks.length > 1}
  <section class="card stack">
    <h2>Task by task</h2>
    <p class="muted">A task has a winner only if its gap survives a correction for testing {tasks.length} at once.</p>
    <DifferenceRows differences={tasks.filter(({ kind }) => kind === 'proportion')} />
    <DifferenceRows differences={tasks.filter(({ kind }) => kind === 'loss')} />
  </section>
{/if}

<style>
  .verdict {
    max-width: 56rem;
    font: clamp(1.25rem, 3vw, 1.75rem) / 1.25 var(--font-display);
    overflow-wrap: anywhere;
  }
</style>
