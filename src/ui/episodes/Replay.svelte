<!-- @component A recorded episode, one step at a time. -->
<script lang="ts">
  import type { Sample } from '../../core/sample';
  import { hrefOf } from '../router.svelte';
  import Turn from './Turn.svelte';

  let { task, sample, label = 'Episode' }: { task: string; sample: Sample; label?: string } = $props();

  const transcript = $derived(sample.transcript ?? []);
  const last = $derived(transcript.length - 1);
  // Another sample starts from its beginning.
  let step = $derived(sample && 0);
  const place = $derived(step === 0 ? 'Start' : `Step ${step} of ${last}`);
</script>

{#if transcript.length > 0}
  <section class="stack" aria-label={label}>
    <div class="row">
      <button class="button" onclick={() => (step = Math.max(step - 1, 0))}>Back</button>
      <input type="range" min="0" max={last} bind:value={step} aria-label="Step" aria-valuetext={place} />
      <button class="button" onclick={() => (step = Math.min(step + 1, last))}>Forward</button>
    </div>
    <div class="row spread">
      <strong>{place}</strong>
      <a href={hrefOf('play', task, sample.id)}>Play this one by hand</a>
    </div>
    <div aria-live="polite"><Turn turn={transcript[step]} /></div>
    {#if step === last}
      <p>
        <strong>{sample.score === 1 ? 'Success.' : 'No success.'}</strong>
        {#if sample.metrics.reward !== undefined}Reward {sample.metrics.reward.toFixed(2)}.{/if}
      </p>
    {/if}
  </section>
{/if}

<style>
  input[type='range'] {
    flex: 1 1 4rem;
    padding: 0;
    border: 0;
    accent-color: var(--accent);
  }
</style>
