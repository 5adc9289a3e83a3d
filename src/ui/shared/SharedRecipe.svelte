<script lang="ts">
  import type { Recipe } from '../../core/recipe';
  import Awaited from '../components/Awaited.svelte';
  import { reloadForThreads, wasReloadedHere } from '../offline/service';
  import Heading from './Heading.svelte';
  import RecipeFacts from './RecipeFacts.svelte';

  let { recipe }: { recipe: Recipe } = $props();
  let asked = $state(wasReloadedHere());
</script>

<Heading kind="Shared recipe" title={recipe.model.source.id} runs={[{ recipe }]} />
<section class="card stack" aria-label="Recipe">
  <p>Someone suggests this run. It would happen in your browser, and nothing is downloaded until you agree.</p>
  <RecipeFacts {recipe} />
  {#if asked}
    <Awaited promise={reloadForThreads().then(() => import('./RunRecipe.svelte'))}>
      {#snippet children({ default: RunRecipe })}<RunRecipe {recipe} />{/snippet}
    </Awaited>
  {:else}
    <div><button class="button primary" onclick={() => (asked = true)}>See what it takes</button></div>
  {/if}
</section>
