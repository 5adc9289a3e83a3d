<!-- @component Goes on with a stored run, after asking for any folder that the page has lost. -->
<script lang="ts">
  import type { Subset } from '../../core/recipe';
  import type { RunRecord } from '../../store';
  import { router } from '../router.svelte';
  import { access } from './access.svelte';
  import FolderPicker from './FolderPicker.svelte';
  import { liveRun } from './live-run.svelte';

  interface Props {
    run: RunRecord;
    label: string;
    /** In place of the run's own. */
    subset?: Subset;
    disabled?: boolean;
  }

  let { run, label, subset, disabled = false }: Props = $props();
  let asked = $state(false);

  const { recipe } = $derived(run.summary);
  const sources = $derived([recipe?.model.source, recipe?.model.tokenizer, recipe?.model.base]);
  const lost = $derived(sources.find((source) => source && access.lacks(source)));

  function proceed(): void {
    asked = true;
    if (recipe && !lost) void liveRun.start({ recipe: { ...recipe, subset: subset ?? recipe.subset }, runId: run.id });
  }
</script>

<button class="button primary" disabled={disabled || router.running} onclick={proceed}>{label}</button>
{#if asked && lost}
  <div class="stack tight">
    <p role="status">A page forgets folders when it is reloaded. Choose <strong>{lost.id}</strong> again to go on.</p>
    <FolderPicker label="Choose the folder again" onpick={proceed} />
  </div>
{/if}

<style>
  div {
    width: 100%;
  }
</style>
