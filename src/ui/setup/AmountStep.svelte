<script lang="ts">
  import Segmented from '../components/Segmented.svelte';
  import { AMOUNTS, plan } from './plan.svelte';
  import Step from './Step.svelte';
</script>

<Step number={3} title="How much">
  <Segmented label="How much to score" options={AMOUNTS} bind:value={plan.amount} />
  {#if plan.amount === 'time'}
    <label class="field">
      Minutes of scoring
      <input type="number" min="0" step="any" bind:value={plan.minutes} />
      <small>Shared among the tasks so that their average is as tight as it can be. You can add more afterwards.</small>
    </label>
  {:else if plan.amount === 'items'}
    <label class="field">
      Items a task
      <input type="number" min="1" bind:value={plan.limit} />
      <small>A fair sample, balanced over subjects and the same for every model. You can add more afterwards.</small>
    </label>
  {:else if plan.amount === 'decided'}
    <small>
      Two models take the same items until one is clearly better, or the items run out. Both stay in memory meanwhile.
    </small>
  {:else}
    <small>You can stop at any time, and still get a fair score on what is done.</small>
  {/if}
</Step>

<style>
  input {
    width: 8rem;
  }
</style>
