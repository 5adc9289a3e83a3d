<!-- @component A headline score: the figure, its interval in words, and both on a ruler. -->
<script lang="ts">
  import type { Metric } from '../../core/task';
  import { formatMetric, formatPercent } from '../../results/format';
  import IntervalBar from './IntervalBar.svelte';
  import RulerAxis from './RulerAxis.svelte';
  import type { Estimate } from './types';

  interface Props {
    label: string;
    estimate: Estimate;
    kind?: Metric['kind'];
    chance?: number;
    /** What the score rests on, such as "200 items". */
    basis: string;
  }

  let { label, estimate, kind = 'proportion', chance, basis }: Props = $props();

  const { value, low, high } = $derived(estimate);
  const smallPrint = $derived([
    low !== undefined && high !== undefined && `95% interval ${formatMetric(low, kind)} to ${formatMetric(high, kind)}`,
    basis.replace(' ', '\u00a0'),
    chance && `chance ${formatPercent(chance)}`,
  ]);
</script>

<div class="stack tight">
  <div>
    <p class="eyebrow">{label}</p>
    <p class="figure">{formatMetric(value, kind)}</p>
    <p class="muted">{smallPrint.filter(Boolean).join(' · ')}</p>
  </div>
  {#if kind === 'proportion'}
    <div><IntervalBar {estimate} {chance} large /><RulerAxis /></div>
  {/if}
</div>

<style>
  .figure {
    font: 600 clamp(2.75rem, 8vw, 4rem) / 1.1 var(--font-display);
    font-variant-numeric: lining-nums tabular-nums;
    letter-spacing: -0.03em;
  }
</style>
