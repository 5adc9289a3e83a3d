<!-- @component Offers to run a link's recipe again. It fetches nothing until the reader asks. -->
<script lang="ts">
  import { hasPrivateWeights, type SharedRun } from '../../results/link/read';
  import Awaited from '../components/Awaited.svelte';
  import { reloadForThreads, wasReloadedHere } from '../offline/service';
  import RecipeFacts from './RecipeFacts.svelte';
  import type { Rerun } from './standing';

  let { run, title, onrerun }: { run: SharedRun; title: string; onrerun: (rerun: Rerun) => void } = $props();
  let asked = $state(wasReloadedHere());

  // The same recipe picks the same file. A re-run at another precision verifies nothing: see `findMismatch`.
  const { recipe } = $derived(run);
</script>

<section class="card stack" aria-label={title}>
  <h2>{title}</h2>
  {#if !recipe}
    <p>Anyone can write a link, and this one has no recipe to run again. Ask for the full link or the result file.</p>
  {:else}
    <p>
      Anyone can write a link.
      {#if hasPrivateWeights(run)}
        These weights are private, so only someone who has their folder can run them again.
      {:else}
        You can run its recipe again on this device, and see whether the answers agree.
      {/if}
    </p>
    <RecipeFacts recipe={{ ...recipe, model: { ...recipe.model, dtype: run.dtype ?? recipe.model.dtype } }} />
    {#if asked}
      <Awaited promise={reloadForThreads().then(() => import('./RunAgain.svelte'))}>
        {#snippet children({ default: RunAgain })}<RunAgain {run} {recipe} {onrerun} />{/snippet}
      </Awaited>
    {:else if hasPrivateWeights(run)}
      <div><button class="button" onclick={() => (asked = true)}>I have the folder</button></div>
    {:else}
      <div class="row">
        <button class="button primary" onclick={() => (asked = true)}>Verify it</button>
        <small>You will see the download’s size first.</small>
      </div>
    {/if}
  {/if}
</section>

<style>
  h2 {
    overflow-wrap: anywhere;
  }
</style>
