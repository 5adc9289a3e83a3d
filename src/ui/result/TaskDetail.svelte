<!-- @component One task at a time: every metric, every subject, and where its items come from. -->
<script lang="ts">
  import { titleOf } from '../../results/build';
  import { countOf, formatCount, formatMetric } from '../../results/format';
  import type { Result } from '../../results/schema';
  import IntervalRows from '../charts/IntervalRows.svelte';
  import Facts from '../components/Facts.svelte';
  import { formatDuration, formatSubject } from '../format';
  import { rowOf } from './measures';

  let { result }: { result: Result } = $props();

  const SUBJECTS_AT_FIRST = 12;
  const ids = $derived(Object.keys(result.tasks));
  let id = $derived(ids[0]);
  let allSubjects = $state(false);

  const { info, n, seconds, protocol, metrics, outcomes, subjects } = $derived(result.tasks[id]);
  const metricFacts = $derived(
    info.metrics
      .filter(({ name }) => name in metrics)
      .map(({ name, label, kind }) => [label, formatMetric(metrics[name].value, kind)]),
  );
  const subjectRows = $derived(
    Object.entries(subjects)
      .toSorted(([, a], [, b]) => b.value - a.value)
      .map(([key, estimate]) => {
        const { kind } = info.metrics[0];
        return rowOf({
          key,
          label: formatSubject(key),
          kind,
          estimate,
          chance: estimate.chance,
          n: estimate.n,
          labels: [],
        });
      }),
  );
  const countIfAny = (count: number): string | undefined => (count > 0 ? countOf(count, 'item') : undefined);
</script>

<section class="card stack">
  <div class="row spread">
    <h2>In detail</h2>
    {#if ids.length > 1}
      <select aria-label="Task shown in detail" bind:value={id}>
        {#each ids as option (option)}<option value={option}>{titleOf(result, option)}</option>{/each}
      </select>
    {/if}
  </div>
  <Facts
    facts={{
      ...Object.fromEntries(metricFacts),
      'No answer found': countIfAny(outcomes.unparsed),
      'Cut short': countIfAny(outcomes['cut-short']),
      'Failed on our side': countIfAny(outcomes.failed),
      Items: `${formatCount(n)} of ${formatCount(info.data.rows)}`,
      Split: info.benchmark.split,
      Protocol: protocol,
      Time: formatDuration(seconds),
    }}
  />
  {#if subjectRows.length > 1}
    <div>
      <h3>By subject, best first</h3>
      <IntervalRows rows={allSubjects ? subjectRows : subjectRows.slice(0, SUBJECTS_AT_FIRST)} />
      {#if subjectRows.length > SUBJECTS_AT_FIRST}
        <button class="button quiet" onclick={() => (allSubjects = !allSubjects)}>
          {allSubjects ? 'Show fewer subjects' : `Show all ${subjectRows.length} subjects`}
        </button>
      {/if}
    </div>
  {/if}
  <small>Licence: {info.benchmark.licence}. {info.benchmark.citation}</small>
</section>
