<!-- @component One figure across runs: against the training step, and across training seeds. -->
<script lang="ts">
  import { formatMetric, formatValue } from '../../results/format';
  import type { RunRecord } from '../../store';
  import IntervalRows from '../charts/IntervalRows.svelte';
  import LineChart from '../charts/LineChart.svelte';
  import { extentOf, seriesColour } from '../charts/types';
  import Labels from '../result/Labels.svelte';
  import { measuresOf, rowOf } from '../result/measures';
  import { seedGroups, trainingCurves } from './training';

  let { runs }: { runs: RunRecord[] } = $props();

  const measured = $derived(
    runs.flatMap(({ summary: result }) => measuresOf(result).map((measure) => ({ result, measure }))),
  );
  const figures = $derived(
    [...new Set(measured.map(({ measure }) => measure.key))]
      .map((key) => measured.filter(({ measure }) => measure.key === key))
      .map((alike) => ({ ...alike[0].measure, alike, curves: trainingCurves(alike), groups: seedGroups(alike) }))
      .filter(({ curves, groups }) => curves.length + groups.length > 0),
  );
  let chosenKey = $state<string>();
  const figure = $derived(figures.find(({ key }) => key === chosenKey) ?? figures.at(0));
</script>

{#if figure}
  {const { label, kind, chance, alike, curves, groups } = $derived(figure)}
  <section class="card stack">
    <div class="row spread">
      <h2>Across training</h2>
      <select aria-label="Figure shown across training" bind:value={() => figure.key, (key) => (chosenKey = key)}>
        {#each figures as option (option.key)}<option value={option.key}>{option.label}</option>{/each}
      </select>
    </div>
    <Labels labels={[...new Set(alike.flatMap(({ measure }) => measure.labels))]} />
    {#if curves.length > 0}
      <LineChart
        description="{label} against training step, with 95% intervals"
        series={curves}
        intervals="whiskers"
        xLabel="training step"
        formatY={(value) => formatMetric(value, kind)}
        {chance}
        height={300}
      />
    {/if}
    {#each groups as { name, seeds, mean, deviation }, index (name)}
      {const proportion = $derived(kind === 'proportion')}
      <div>
        <h3>{name}</h3>
        <p class="muted">
          Mean {formatMetric(mean, kind)} over {seeds.length} seeds, with a standard deviation of
          {formatValue(deviation, kind)}{proportion ? ' points' : ''}.
        </p>
        <IntervalRows
          rows={seeds.map(({ seed, measure }) => ({
            ...rowOf({ ...measure, key: String(seed), label: `Seed ${seed}` }),
            colour: seriesColour(index),
          }))}
          domain={proportion ? [0, 1] : extentOf(alike.map(({ measure }) => measure.estimate))}
          scale={proportion ? 100 : 1}
        />
      </div>
    {/each}
  </section>
{:else if runs.length > 1}
  <p class="small">
    Checkpoints of one training are drawn here against their step, and runs named like <code>mix-seed1</code> and
    <code>mix-seed2</code> are grouped to show their spread.
  </p>
{/if}
