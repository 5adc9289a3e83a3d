<!-- @component The reply that is being written, or else an item that has just been scored. -->
<script lang="ts">
  import Badge from '../components/Badge.svelte';
  import OptionBars from '../samples/OptionBars.svelte';
  import { questionOf, standingOf } from '../samples/reading';
  import type { RunView } from './run-view.svelte';
  import { taskTitle } from './task-title';

  let { view }: { view: RunView } = $props();

  const QUESTION_CHARACTERS = 420;
  const REPLY_CHARACTERS = 700;
  const endOf = (text: string, length: number): string => (text.length > length ? `…${text.slice(-length)}` : text);

  const { writing, shown } = $derived(view);
  const task = $derived(writing?.task ?? shown?.task ?? '');
  const sample = $derived(writing ? undefined : shown?.sample);
  const reply = $derived(writing?.text ?? sample?.response);
</script>

<section class="card stack" aria-label="Items going by">
  <div class="row spread">
    <p class="eyebrow">{taskTitle(task)} · item {(writing ?? sample)?.id}</p>
    {#if sample}<Badge tone={standingOf(sample).tone}>{standingOf(sample).label}</Badge>{:else}<Badge>
        Writing
      </Badge>{/if}
  </div>
  <p class="question">{endOf(questionOf(writing ?? sample ?? {}), QUESTION_CHARACTERS)}</p>
  {#if sample?.loglikelihoods}
    <OptionBars {sample} />
  {:else if reply !== undefined}
    <pre class={{ writing }}>{endOf(reply, REPLY_CHARACTERS)}</pre>
  {/if}
</section>

<style>
  .question {
    min-height: 5.4rem;
    font: 1.3rem/1.35 var(--font-display);
    white-space: pre-line;
    overflow-wrap: anywhere;
  }

  .writing::after {
    content: '▍';
    color: var(--accent);
  }
</style>
