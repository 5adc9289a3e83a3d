<!-- @component Runs a link's recipe again. Nothing of it outlives the page, so a reload never restarts a load. -->
<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { Recipe } from '../../core/recipe';
  import { countOf, formatCount } from '../../results/format';
  import type { SharedRun } from '../../results/link/schema';
  import { checkRecipe } from '../../results/link/verify';
  import { Attempt } from '../attempt.svelte';
  import Notice from '../components/Notice.svelte';
  import ProgressBar from '../components/ProgressBar.svelte';
  import { access } from '../live/access.svelte';
  import Preparing from '../live/Preparing.svelte';
  import { RunView } from '../live/run-view.svelte';
  import { library } from '../questions/library.svelte';
  import { findAgreement } from '../results-worker';
  import { router } from '../router.svelte';
  import { Session } from '../session';
  import ItemAgreement from './ItemAgreement.svelte';
  import Requirements from './Requirements.svelte';
  import type { Rerun } from './standing';

  let { run, recipe, onrerun }: { run: SharedRun; recipe: Recipe; onrerun: (rerun: Rerun) => void } = $props();

  const session = new Session();
  const running = new Attempt();
  let view = $state.raw(new RunView());
  let rerun = $state.raw<Rerun>();
  onDestroy(() => session.close());

  const total = (counts: number[]): number => counts.reduce((sum, count) => sum + count, 0);
  const allItems = $derived(total(run.tasks.map(({ n }) => n)));
  const check = $derived(checkRecipe({ ...run, recipe }));
  const checkItems = $derived(total(Object.values(check?.subset.limits ?? {})) / (recipe.subset.shard?.count ?? 1));
  const offersCheck = $derived(check !== undefined && checkItems < allItems);

  function start(chosen: Recipe): void {
    view = new RunView();
    void running.run(async () => {
      const taskFiles = await library.filesFor(chosen.tasks);
      // Samples that this browser already holds would prove nothing.
      const request = { ...access.inputs, taskFiles, recipe: chosen, fresh: true };
      const record = await session.run(request, view.listener).finally(() => session.close());
      // A stopped run would rest the verdict on whichever few items it had reached.
      if (record?.status !== 'finished') return;
      rerun = { runId: record.id, agreement: await findAgreement(run, record.id) };
      onrerun(rerun);
    });
  }
</script>

{#if running.busy}
  {#if view.stage === 'scoring' && view.progress}
    {const { done, total } = $derived(view.progress)}
    <ProgressBar label="Items scored" share={done / Math.max(1, total)} />
    <p>{formatCount(done)} of {countOf(total, 'item')} scored</p>
  {:else}
    <Preparing {view} />
  {/if}
  <div><button class="button" onclick={() => session.stop()}>Stop</button></div>
{:else}
  {#if running.error}<Notice tone="bad">{running.error}</Notice>{/if}
  {#if rerun}<ItemAgreement {rerun} />{/if}
  {#if !(rerun?.agreement.whole && rerun.agreement.verified)}
    <Requirements {recipe}>
      {#if check && offersCheck && !rerun}
        <button class="button primary" disabled={router.running} onclick={() => start(check)}>
          Check {countOf(checkItems, 'item')}
        </button>
      {/if}
      <button class={['button', { primary: !offersCheck }]} disabled={router.running} onclick={() => start(recipe)}>
        Run it in full
      </button>
      {#if !check}<small>This link had no room for each item’s result, so only its scores can be checked.</small>{/if}
    </Requirements>
  {/if}
{/if}
