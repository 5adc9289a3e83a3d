<!-- @component Each option of a choice, over a bar as long as its probability. -->
<script lang="ts">
  import type { Sample } from '../../core/sample';
  import { formatPercent } from '../../results/format';
  import { optionsOf } from './reading';

  /** `exact` adds the log-likelihoods. */
  let { sample, exact = false }: { sample: Sample; exact?: boolean } = $props();
</script>

<ol class="plain-list">
  {#each optionsOf(sample) as option, index (index)}
    <li class={{ gold: option.gold, picked: option.picked }}>
      <span class="bar" style:width="{option.probability * 100}%"></span>
      <span class="mark" aria-hidden="true">{option.gold ? '✓' : option.picked ? '✕' : ''}</span>
      <span class="text">
        {option.text}
        <span class="visually-hidden">
          {option.gold ? '(right answer)' : ''}
          {option.picked ? '(the model’s pick)' : ''}
        </span>
      </span>
      <span class="number">
        {#if exact}<code title="Log-likelihood">{option.loglikelihood.toFixed(3)}</code>{/if}
        <span class="share">{formatPercent(option.probability)}</span>
      </span>
    </li>
  {/each}
</ol>

<style>
  ol {
    display: grid;
    gap: 0.375rem;
  }

  li {
    position: relative;
    isolation: isolate;
    display: grid;
    grid-template-columns: 1em minmax(0, 1fr) auto;
    align-items: baseline;
    gap: var(--space-2);
    padding: 0.45em 0.75em;
    overflow: hidden;
    border: 1px solid var(--tone, var(--line));
    border-radius: var(--radius);
  }

  .picked {
    --tone: var(--bad);
    --fill: var(--bad-soft);
    font-weight: 650;
  }

  .gold {
    --tone: var(--good);
    --fill: var(--good-soft);
  }

  .bar {
    position: absolute;
    z-index: -1;
    inset: 0 auto 0 0;
    border-bottom: 3px solid var(--tone, var(--line-strong));
    background: var(--fill, var(--sunken));
  }

  .mark {
    color: var(--tone);
    font-weight: 700;
  }

  .text {
    overflow-wrap: anywhere;
  }

  .share {
    display: inline-block;
    min-width: 3.4em;
  }

  code {
    color: var(--muted);
    font-weight: 400;
  }
</style>
