<!-- @component A re-run beside a link: a square for each item, in the benchmark's order. -->
<script lang="ts">
  import { countOf, formatCount } from '../../results/format';
  import type { ItemAgreement, TaskAgreement } from '../../results/link/verify';
  import Notice from '../components/Notice.svelte';
  import { hrefOf } from '../router.svelte';
  import type { Rerun } from './standing';

  let { rerun }: { rerun: Rerun } = $props();

  const KINDS: Record<ItemAgreement, { sign: string; label: string }> = {
    same: { sign: '✓', label: 'same' },
    'near-tie': { sign: '≈', label: 'near-tie' },
    different: { sign: '×', label: 'different' },
    unscored: { sign: '–', label: 'not scored' },
  };
  const MOST_SQUARES = 200;
  const MOST_NAMED = 20;

  const { whole, summary, counts, tasks, scores } = $derived(rerun.agreement);
  const present = $derived((Object.keys(KINDS) as ItemAgreement[]).filter((kind) => counts[kind] > 0));
  const differing = $derived(scores.filter(({ same }) => !same).map(({ label }) => label));

  function nameItems({ items }: TaskAgreement, kind: ItemAgreement): string {
    const ids = items.filter(({ agreement }) => agreement === kind).map(({ id }) => id);
    const more = ids.length > MOST_NAMED ? ` and ${formatCount(ids.length - MOST_NAMED)} more` : '';
    return ids.slice(0, MOST_NAMED).join(', ') + more;
  }
</script>

<div class="agreement stack">
  <p class="summary" role="status">{summary}</p>
  {#if !whole}<small>This covers these items only. A full run checks the scores themselves.</small>{/if}
  {#if differing.length > 0}<Notice tone="warn">These scores differ: {differing.join(', ')}.</Notice>{/if}
  {#each tasks.filter(({ items }) => items.length > 0) as task, index (index)}
    <div class="stack tight">
      <h3>{task.title} <small>{countOf(task.items.length, 'item')}</small></h3>
      <ul class="plain-list squares">
        {#each task.items.slice(0, MOST_SQUARES) as { id, agreement } (id)}
          {const name = $derived(`Item ${id}: ${KINDS[agreement].label}`)}
          <li>
            <span class="square {agreement}" role="img" aria-label={name} title={name}>{KINDS[agreement].sign}</span>
          </li>
        {/each}
      </ul>
      {#if task.items.length > MOST_SQUARES}<small>The first {MOST_SQUARES} are drawn.</small>{/if}
      {#if nameItems(task, 'different')}<small>Items that differ: {nameItems(task, 'different')}</small>{/if}
    </div>
  {/each}
  <p class="row small">
    {#each present as kind (kind)}
      <span class="square {kind}" aria-hidden="true">{KINDS[kind].sign}</span>
      {formatCount(counts[kind])}
      {KINDS[kind].label}
    {/each}
  </p>
  {#if counts['near-tie'] > 0}
    <small>
      In a near-tie two options are so close that devices may order them differently. It is no disagreement.
    </small>
  {/if}
  <p><a href={hrefOf('result', rerun.runId)}>Open your own run</a></p>
</div>

<style>
  .agreement {
    padding-top: var(--space-4);
    border-top: 1px solid var(--line);
  }

  .summary {
    font: 1.25rem/1.3 var(--font-display);
  }

  .squares {
    display: flex;
    flex-wrap: wrap;
    gap: 3px;
  }

  .square {
    display: block;
    width: 1.5rem;
    border-radius: 0.25rem;
    background: var(--sunken);
    font-size: var(--text-small);
    line-height: 1.5rem;
    text-align: center;
  }

  .same {
    background: var(--good-soft);
    color: var(--good);
  }

  .near-tie {
    background: var(--warn-soft);
    color: var(--warn);
  }

  .different {
    background: var(--bad);
    color: var(--surface);
  }
</style>
