<script lang="ts">
  import { nameOf } from '../../results/build';
  import { countOf, formatInterval, formatMetric } from '../../results/format';
  import type { RunRecord } from '../../store';
  import IntervalBar from '../charts/IntervalBar.svelte';
  import Badge from '../components/Badge.svelte';
  import { formatRunMoment } from '../format';
  import Labels from '../result/Labels.svelte';
  import { measuresOf, totalOf } from '../result/measures';
  import { hrefOf } from '../router.svelte';

  let { runs, selected = $bindable() }: { runs: RunRecord[]; selected: string[] } = $props();

  function select(changed: string, checked: boolean): void {
    selected = runs.map(({ id }) => id).filter((id) => (id === changed ? checked : selected.includes(id)));
  }
</script>

<table>
  <thead>
    <tr>
      <th scope="col"><span class="visually-hidden">Select</span></th>
      <th scope="col">Model</th>
      <th scope="col">Measured on</th>
      <th scope="col" class="number">Score, with its 95% interval</th>
    </tr>
  </thead>
  <tbody>
    {#each runs as { id, summary, status, createdAt } (id)}
      {const headline = $derived(measuresOf(summary).at(0))}
      {const suite = $derived(summary.suiteInfo[Object.keys(summary.suites)[0]])}
      <tr>
        <td class="select">
          <input
            type="checkbox"
            aria-label="Select {nameOf(summary)}"
            bind:checked={() => selected.includes(id), (checked) => select(id, checked)}
          />
        </td>
        <th scope="row">
          <a href={hrefOf('result', id)}>{nameOf(summary)}</a>
          {#if status !== 'finished'}<Badge tone={status === 'imported' ? 'plain' : 'warn'}>{status}</Badge>{/if}
          <p class="small">
            {[formatRunMoment({ summary, createdAt }), summary.model?.dtype].filter(Boolean).join(' · ')}
          </p>
        </th>
        <td>
          {suite?.title}
          {headline?.label}
          <p class="small">{countOf(headline?.n ?? totalOf(summary, 'n'), 'item')}</p>
          <Labels labels={headline?.labels ?? []} />
        </td>
        <td>
          {#if headline}
            {const { estimate, chance, kind } = $derived(headline)}
            <div class="score">
              <div>
                {#if kind === 'proportion'}<IntervalBar {estimate} {chance} />{/if}
              </div>
              <div class="number">
                <strong>{formatMetric(estimate.value, kind)}</strong>
                <p class="small">{formatInterval(estimate, kind)}</p>
              </div>
            </div>
          {:else}
            <p class="number muted">No score</p>
          {/if}
        </td>
      </tr>
    {/each}
  </tbody>
</table>

<style>
  a {
    font-weight: 600;
    overflow-wrap: anywhere;
  }

  .select {
    width: 1%;
    padding-inline: 0;
  }

  .score {
    display: grid;
    grid-template-columns: minmax(8rem, 1fr) 5.5rem;
    align-items: center;
    gap: var(--space-3);
  }

  thead th:nth-child(even) {
    width: 34%;
  }

  @media (width <= 44rem) {
    thead {
      display: none;
    }

    tr {
      display: grid;
      grid-template-columns: 1.75rem minmax(0, 1fr);
      gap: var(--space-1) 0;
      padding-block: var(--space-3);
      border-top: 1px solid var(--line);
    }

    th,
    td {
      grid-column: 2;
      padding: 0;
      border: 0;
    }

    .select {
      grid-column: 1;
      padding-top: 0.15rem;
    }
  }
</style>
