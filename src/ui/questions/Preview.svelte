<!-- @component The first questions exactly as a model will get them, once every row has passed its checks. -->
<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import { messageOf } from '../../core/errors';
  import { countOf } from '../../results/format';
  import type { QuestionSet } from '../../suites/custom/question-set';
  import { Attempt } from '../attempt.svelte';
  import Badge from '../components/Badge.svelte';
  import Notice from '../components/Notice.svelte';
  import type { Draft } from './draft.svelte';

  let { draft, rows }: { draft: Draft; rows: number } = $props();

  const SCORING = {
    cloze: 'The model’s answer is the option whose text it finds likeliest after the prompt.',
    lettered: 'The model’s answer is the letter that it finds likeliest after the prompt.',
    free: 'The model writes a short reply, which has to match an accepted answer.',
  };
  /** Each preview checks every row, so it waits for a pause in typing. */
  const PAUSE_MS = 200;

  const saving = new Attempt();
  let set = $state.raw<QuestionSet>();
  let problem = $state<string>();

  $effect(() => {
    if (draft.missing) return;
    const { setup } = draft;
    const signal = getAbortSignal();
    const timer = setTimeout(async () => {
      const outcome = await draft.preview(setup).catch(messageOf);
      if (!signal.aborted) [set, problem] = typeof outcome === 'string' ? [undefined, outcome] : [outcome, undefined];
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  });
</script>

<section class="card stack" aria-label="Preview">
  <h2>Preview</h2>
  {#if draft.missing}
    <Notice>{draft.missing}</Notice>
  {:else if problem}
    <Notice tone="bad">{problem}</Notice>
  {:else if set}
    <p class="muted">{SCORING[set.style]}</p>
    {#each set.entries as entry, index (index)}
      <div class="stack tight">
        <pre>{entry.prompt}</pre>
        <ul class="plain-list row">
          {#if 'answers' in entry}
            {#each entry.answers as answer, place (place)}<li><Badge tone="good">Accepted: {answer}</Badge></li>{/each}
          {:else}
            {#each entry.continuations as option, place (place)}
              {const right = $derived(place === entry.gold)}
              <li><Badge tone={right ? 'good' : 'plain'}>{right ? 'Right:' : ''}{option}</Badge></li>
            {/each}
          {/if}
        </ul>
      </div>
    {/each}
    {#if saving.error}<Notice tone="bad">{saving.error}</Notice>{/if}
    <button class="button primary" disabled={saving.busy} onclick={() => saving.run(() => draft.use())}>
      Use {countOf(rows, 'question')}
    </button>
  {/if}
</section>

<style>
  section {
    border-color: var(--line-strong);
    overflow-wrap: anywhere;
  }
</style>
