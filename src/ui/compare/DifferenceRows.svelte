<!-- @component Paired differences of one kind about zero, each in the colour of the run that clearly wins it. -->
<script lang="ts">
  import type { Difference } from '../../results/compare';
  import { describeOutcome, formatSigned, formatSignedInterval } from '../../results/compare/verdict';
  import { countOf, formatMetric } from '../../results/format';
  import IntervalRows from '../charts/IntervalRows.svelte';
  import { extentOf, seriesColour, type IntervalRow } from '../charts/types';

  let { differences }: { differences: Difference[] } = $props();

  const SIDES = { a: 'A', b: 'B' };
  const COLOURS = { a: seriesColour(0), b: seriesColour(1) };
  const reach = $derived(1.1 * Math.max(...extentOf(differences.map(({ difference }) => difference)).map(Math.abs)));
  const proportion = $derived(differences.at(0)?.kind === 'proportion');

  function rowOf(row: Difference, index: number): IntervalRow {
    const { label, kind, n, a, b, difference, winner } = row;
    return {
      key: String(index),
      label,
      note: `A ${formatMetric(a, kind)} · B ${formatMetric(b, kind)} · ${countOf(n, 'item')}\n${describeOutcome(row, SIDES)}`,
      estimate: difference,
      figure: formatSigned(difference.value, kind),
      detail: formatSignedInterval(row),
      colour: winner ? COLOURS[winner] : 'var(--muted)',
    };
  }
</script>

{#if differences.length > 0}
  <div>
    <p class="eyebrow">B minus A{proportion ? ', in points: right favours B' : ', lower is better: left favours B'}</p>
    <IntervalRows rows={differences.map(rowOf)} domain={[-reach, reach]} scale={proportion ? 100 : 1} />
  </div>
{/if}

<style>
  p {
    text-wrap: balance;
  }
</style>
