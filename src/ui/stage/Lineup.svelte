<!-- @component The title card, which shows while the models load and until the speaker starts. -->
<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import { formatDevice, formatDuration } from '../format';
  import Preparing from '../live/Preparing.svelte';
  import type { Contestants } from './contestants.svelte';

  let { contestants }: { contestants: Contestants } = $props();

  const { names, views, loaded, loading, error, seconds } = $derived(contestants);
</script>

<div class="lineup">
  {#each names as name, side (side)}
    {const { runtime } = $derived(views[side])}
    {#if side > 0}<p class="versus">against</p>{/if}
    <div>
      <h2 style:color="var(--series-{side})">{name}</h2>
      <p class="status">{runtime ? `Loaded and checked on ${formatDevice(runtime)}` : 'Not loaded yet'}</p>
      {#each runtime?.check.fallbacks ?? [] as fallback (fallback)}<p class="status">{fallback}</p>{/each}
    </div>
  {/each}
  {#if loaded}
    <p role="status">The same questions, {formatDuration(seconds)}. Ready when you are.</p>
  {:else}
    <div class="loading stack tight">
      {#if error}
        <Notice tone="bad">{error}</Notice>
        <div><button class="button" onclick={() => contestants.load()}>Try again</button></div>
      {:else}
        <Preparing view={views[loading]} />
      {/if}
    </div>
  {/if}
</div>

<style>
  .lineup {
    display: grid;
    justify-items: center;
    gap: 0.7em;
    text-align: center;
  }

  h2 {
    font-size: 2.8em;
    overflow-wrap: anywhere;
  }

  .versus {
    color: var(--muted);
    font: italic 1.3em var(--font-display);
  }

  .status {
    color: var(--muted);
    font-size: max(0.7em, var(--text-small));
  }

  .loading {
    width: min(100%, 36rem);
    font-size: 1rem;
    text-align: left;
  }
</style>
