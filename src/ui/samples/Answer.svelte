<!-- @component What the model made of one item, and why that was judged as it was. -->
<script lang="ts">
  import type { Sample } from '../../core/sample';
  import Badge from '../components/Badge.svelte';
  import Facts from '../components/Facts.svelte';
  import OptionBars from './OptionBars.svelte';
  import Passage from './Passage.svelte';

  let { sample }: { sample: Sample } = $props();
</script>

<div class="stack">
  {#if sample.loglikelihoods}<OptionBars {sample} exact />{/if}
  {#if sample.reasoning}
    <details>
      <summary>Reasoning, which is not graded</summary>
      <pre>{sample.reasoning}</pre>
    </details>
  {/if}
  {#if sample.response !== undefined}<Passage caption="Reply" text={sample.response} />{/if}
  {#if sample.prediction?.includes('\n')}
    <Passage caption="Answer taken" text={sample.prediction} />
  {:else if sample.prediction || sample.answers}
    <Facts facts={{ 'Answer taken': sample.prediction, 'Counts as right': sample.answers?.join(' | ') }} />
  {/if}
  {#if sample.instructions}
    <ul class="plain-list stack tight" aria-label="Instructions">
      {#each sample.instructions as { id, strict, loose, reason }, index (index)}
        <li class="row">
          <Badge tone={strict ? 'good' : loose ? 'warn' : 'bad'}>
            {strict ? 'Followed' : loose ? 'Followed only loosely' : 'Not followed'}
          </Badge>
          <code>{id ?? `Instruction ${index + 1}`}</code>
          {#if reason}<span>{reason}</span>{/if}
        </li>
      {/each}
    </ul>
  {/if}
  {#if sample.detail}<Passage caption="What failed" text={sample.detail} />{/if}
</div>
