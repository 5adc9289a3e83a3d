<!-- @component Takes any id or address of a model on the Hub, and suggests matches while it is typed. -->
<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import type { ModelSource } from '../../core/recipe';
  import { parseHubModel, searchHub, type HubSearchHit } from '../../files';
  import { formatCompact } from '../../results/format';
  import { Attempt } from '../attempt.svelte';
  import Notice from '../components/Notice.svelte';
  import { access } from '../live/access.svelte';

  let { label, onpick }: { label: string; onpick: (source: ModelSource) => void } = $props();

  const TYPING_PAUSE_MS = 350;
  const MOST_HITS = 6;
  const picking = new Attempt();
  let text = $state('');
  let hits = $state.raw<HubSearchHit[]>([]);

  $effect(() => {
    const [query, hub, signal] = [text.trim(), access.hub, getAbortSignal()];
    hits = [];
    // An address is not searched for, and neither is a token that was pasted into the wrong field.
    if (query.length < 2 || /^hf_|:\/\//.test(query)) return;
    if (!access.mirrorKnown) return;
    const timer = setTimeout(async () => {
      // Suggestions are a convenience: a Hub that is out of reach is reported once a model is chosen.
      const found = await searchHub(query, hub, { signal }).catch(() => []);
      if (!signal.aborted) hits = found.slice(0, MOST_HITS);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });

  function pick(written: string): void {
    void picking.run(() => {
      onpick(parseHubModel(written));
      text = '';
    });
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    pick(text);
  }
</script>

<form class="stack tight" onsubmit={submit}>
  <div class="row">
    <label class="field">
      {label}
      <input
        bind:value={text}
        required
        placeholder="Search, owner/name or address"
        autocapitalize="off"
        spellcheck="false"
      />
    </label>
    <button class="button">Use</button>
  </div>
  {#if picking.error}<Notice tone="bad">{picking.error}</Notice>{/if}
  {#each hits as { id, downloads, licence } (id)}
    <button class="tile row spread" type="button" onclick={() => pick(id)}>
      <span>{id}</span>
      <small>{formatCompact(downloads)} downloads{licence ? ` · ${licence}` : ''}</small>
    </button>
  {/each}
</form>

<style>
  div {
    align-items: end;
  }

  label {
    flex: 1;
  }

  .tile {
    padding-block: var(--space-2);
    background: none;
    text-align: left;
  }
</style>
