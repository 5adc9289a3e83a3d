<!-- @component Gives one stored run its method and costs. -->
<script lang="ts">
  import { nameOf } from '../../results/build';
  import { COST_LABELS, type CostField } from '../../results/compute/costs';
  import { formatFlops } from '../../results/compute/point';
  import type { RunRecord } from '../../store';
  import Badge from '../components/Badge.svelte';
  import { formatRunMoment } from '../format';
  import { ledger } from './ledger.svelte';

  let { run }: { run: RunRecord } = $props();

  const EXAMPLES: Record<CostField, string> = {
    method: 'Random',
    size: '135M',
    trainingTokens: '20M',
    trainingFlops: '1.6e16',
    selectorSize: '70M',
    selectionTokens: '1B',
    selectionFlops: '0',
  };

  const entries = $derived(ledger.entriesOf(run));
  const { costs, problem } = $derived(ledger.priceOf(run));
</script>

<details>
  <summary>
    {nameOf(run.summary)}
    <small>{formatRunMoment(run)}</small>
    {#if costs}
      <Badge tone="good">{costs.method}, {formatFlops(costs.flops)} FLOPs</Badge>
    {:else}
      <Badge tone={problem ? 'bad' : 'plain'}>{problem ? 'not shown' : 'no cost yet'}</Badge>
    {/if}
  </summary>
  <div class="columns">
    {#each Object.keys(COST_LABELS) as CostField[] as field (field)}
      <label class="field">
        {COST_LABELS[field]}
        <input
          value={entries[field] ?? ''}
          placeholder="e.g. {EXAMPLES[field]}"
          oninput={({ currentTarget }) => ledger.enter(run, field, currentTarget.value)}
        />
      </label>
    {/each}
  </div>
  <p class="problem" role="status">{problem}</p>
</details>

<style>
  .columns {
    --column: 7.5rem;
    --gap: var(--space-3);

    align-items: end;
    font-size: var(--text-small);
  }

  .problem {
    padding-block: var(--space-2);
    color: var(--bad);
  }
</style>
