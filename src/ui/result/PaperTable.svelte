<!-- @component A suite's table as its paper lays it out, with our column beside the published ones. -->
<script lang="ts">
  import type { Suite } from '../../core/task';
  import { formatInterval, formatValue } from '../../results/format';
  import type { Average, Result } from '../../results/schema';
  import type { Estimate } from '../charts/types';
  import Scroller from '../components/Scroller.svelte';
  import { hrefOf } from '../router.svelte';
  import Labels from './Labels.svelte';
  import { averageMeasure } from './measures';

  let { result, suite }: { result: Result; suite: Suite } = $props();

  interface Line {
    key: string;
    label: string;
    split?: string;
    estimate?: Estimate;
    comparable: boolean;
    labels: string[];
  }

  const columns = $derived(suite.published ?? []);
  const spansSuite = ({ name }: Average): boolean =>
    suite.averages.some((average) => average.name === name && average.tasks.length === suite.tasks.length);
  const taskLines: Line[] = $derived(
    suite.tasks
      .filter(({ id }) => id in result.tasks)
      .map(({ id }) => {
        const { info, score, comparable, labels } = result.tasks[id];
        return { key: id, label: info.title, split: info.benchmark.split, estimate: score, comparable, labels };
      }),
  );
  const averageLines: Line[] = $derived(
    Object.values(result.suites[suite.id] ?? {})
      .toSorted((a, b) => Number(spansSuite(a)) - Number(spansSuite(b)))
      .map((average) => {
        const { estimate } = averageMeasure(result, suite.id, average);
        return { key: average.name, label: average.label, estimate, comparable: average.comparable, labels: [] };
      }),
  );
</script>

{#snippet line({ key, label, split, estimate, comparable, labels }: Line)}
  <tr>
    <th scope="row">{label}<Labels {labels} /></th>
    <td class="number ours">
      {#if estimate}
        <strong>{formatValue(estimate.value, 'proportion')}</strong>
        <small>{formatInterval(estimate, 'proportion')}</small>
      {:else}–{/if}
    </td>
    {#if comparable}
      {#each columns as column (column.label)}<td class="number">{column.scores[key]?.toFixed(2) ?? '–'}</td>{/each}
    {:else}
      <td class="apart small" colspan={columns.length}>not comparable</td>
    {/if}
    <td class="muted">{split}</td>
  </tr>
{/snippet}

<section class="card stack">
  <h2>{columns.length > 0 ? 'Beside the published scores' : `About ${suite.title}`}</h2>
  <p class="note">{suite.note}</p>
  {#if columns.length > 0}
    <Scroller label="{suite.title}, in percent">
      <table>
        <thead>
          <tr>
            <th scope="col">{suite.title}, in percent</th>
            <th scope="col" class="number ours">This run</th>
            {#each columns as { label } (label)}<th scope="col" class="published">{label}</th>{/each}
            <th scope="col">Split</th>
          </tr>
        </thead>
        <tbody>
          {#each taskLines as one (one.key)}{@render line(one)}{/each}
        </tbody>
        <tfoot>
          {#each averageLines as one (one.key)}{@render line(one)}{/each}
        </tfoot>
      </table>
    </Scroller>
  {/if}
  {#if suite.id === 'compute-constrained'}<p><a href={hrefOf('compute')}>Plot score against compute</a></p>{/if}
  <small>{suite.citation}</small>
</section>

<style>
  .note {
    max-width: 52rem;
  }

  .ours {
    background: var(--accent-soft);
  }

  .ours small {
    display: block;
  }

  .apart {
    text-align: center;
  }

  th[scope='row'] {
    min-width: 9rem;
  }

  .published {
    text-align: right;
  }

  tfoot {
    border-top: 2px solid var(--line-strong);
  }

  /* A phone has to fit a published column beside ours. */
  @media (width < 30rem) {
    table {
      font-size: var(--text-small);
    }

    th,
    td {
      padding-inline: var(--space-1);
    }

    th[scope='row'] {
      min-width: 0;
    }

    .apart {
      text-align: left;
    }
  }
</style>
