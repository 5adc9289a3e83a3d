<!-- @component A mathematics item typeset. It shows nothing for any other task. -->
<script lang="ts">
  import { questionOf } from '../../benchmarks/evosteer/prompts';
  import type { Sample } from '../../core/sample';
  import Badge from '../components/Badge.svelte';
  import Scroller from '../components/Scroller.svelte';
  import { lastTurnOf } from '../samples/reading';
  import Formula from './Formula.svelte';
  import { splitFormulas } from './formulas';

  let { task, sample }: { task: string; sample: Sample } = $props();

  const TASKS = ['evosteer/aime-2026', 'evosteer/math-hard'];
  /** Far more than a reply within the token cap. The exact text, shown below this, is never cut. */
  const MOST_CHARACTERS = 20_000;
</script>

{#snippet passage(caption: string, text: string)}
  <figure>
    <figcaption class="eyebrow">{caption}</figcaption>
    <Scroller label={caption}>
      <p>
        {#each splitFormulas(text.slice(0, MOST_CHARACTERS)) as { source, tex, display }, index (index)}
          {#if tex === undefined}{source}{:else}<Formula {tex} {source} {display} />{/if}
        {/each}
      </p>
    </Scroller>
  </figure>
{/snippet}

{#if TASKS.includes(task) && sample.prompt}
  <div class="columns" style:--column="22rem">
    {@render passage('Problem, typeset', questionOf(lastTurnOf(sample.prompt)))}
    <div class="stack tight">
      {#if sample.response}{@render passage('Reply, typeset', sample.response)}{/if}
      <Scroller label="Answers, typeset">
        <div class="row answers">
          {#if sample.prediction}
            <span><small>Taken</small> <Formula tex={sample.prediction.slice(0, MOST_CHARACTERS)} /></span>
          {/if}
          {#if sample.answers?.[0]}
            <span><small>Right</small> <Formula tex={sample.answers[0].slice(0, MOST_CHARACTERS)} /></span>
          {/if}
          {#if sample.metrics.equivalent === 1 && sample.score === 0}
            <Badge tone="warn">Equivalent, but not the reference's form</Badge>
          {/if}
        </div>
      </Scroller>
    </div>
  </div>
{/if}

<style>
  p {
    padding-block: var(--space-1);
    white-space: pre-wrap;
  }

  .answers {
    column-gap: var(--space-4);
    padding-block: var(--space-2);
  }
</style>
