<!-- @component Makes recipes ready for offline, and says whether they are. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { Recipe } from '../../core/recipe';
  import Badge from '../components/Badge.svelte';
  import Notice from '../components/Notice.svelte';
  import ProgressBar from '../components/ProgressBar.svelte';
  import { formatMoment } from '../format';
  import { access } from '../live/access.svelte';
  import Preparing from '../live/Preparing.svelte';
  import { router } from '../router.svelte';
  import { packing } from './packing.svelte';
  import { findReady } from './readiness';
  import StickHelp from './StickHelp.svelte';

  /** Without recipes, as while the form has a flaw, there is nothing to press. */
  let { recipes }: { recipes: Recipe[] } = $props();

  onMount(() => void packing.refresh());

  const { step, error } = $derived(packing);
  const proofs = $derived(recipes.map((recipe) => findReady(packing.ready ?? [], recipe, access.mirror)));
  const proved = $derived(proofs.filter((proof) => proof !== undefined));
  const isReady = $derived(!error && recipes.length > 0 && proved.length === recipes.length);
  const leftOut = $derived([...new Set(proved.flatMap((proof) => proof.leftOut))]);
</script>

{#if step}
  {#if step.of === 'app'}
    <p role="status">Getting the app and its runtimes</p>
    <ProgressBar label="The app’s files" share={step.share} />
  {:else}
    <p role="status"><strong>{step.name}</strong>: {step.proving ? 'a short run from storage alone' : 'fetching'}</p>
    <Preparing view={step.view} />
  {/if}
  <div><button class="button" onclick={() => packing.stop()}>Stop</button></div>
{:else}
  <div class="row" role="status">
    {#if !packing.ready}
      <Badge>Checking</Badge>
    {:else if isReady}
      <Badge tone={leftOut.length > 0 ? 'warn' : 'good'}>
        {leftOut.length > 0 ? 'Partly ready' : 'Ready for offline'}
      </Badge>
      <span>A short run proved it on {formatMoment(Math.min(...proved.map(({ provedAt }) => provedAt)))}.</span>
    {:else}
      <Badge>Not ready yet</Badge>
      <span>This keeps the app, its runtimes, the models and the questions, and proves it with a short run.</span>
    {/if}
  </div>
  {#if error}<Notice tone="bad">{error}</Notice>{/if}
  {#if isReady}
    {#each leftOut as reason (reason)}<Notice tone="warn">{reason}</Notice>{/each}
    {#if recipes.some(({ model }) => model.source.kind === 'folder')}
      <small>A model from a folder stays in its folder, which you choose again after a reload.</small>
    {/if}
    <small>
      {packing.persistent
        ? 'The browser has promised to keep it.'
        : 'The browser made no promise to keep it, and may clear it if the disk fills up. Look here again before you need it.'}
    </small>
  {/if}
  <div>
    <button class="button" disabled={recipes.length === 0 || router.running} onclick={() => packing.start(recipes)}>
      {isReady ? 'Prove it again' : 'Make ready for offline'}
    </button>
  </div>
{/if}
{#if recipes.length > 0}<StickHelp {recipes} />{/if}
