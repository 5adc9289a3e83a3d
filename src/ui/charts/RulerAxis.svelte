<!-- @component The figures under an IntervalBar's ticks. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';

  /** `scale` multiplies the figures, so that shares read as percent. */
  let { domain = [0, 1], scale = 100 }: { domain?: [number, number]; scale?: number } = $props();
  const percent = $derived(scaleLinear(domain, [0, 100]));
</script>

<div aria-hidden="true">
  {#each percent.ticks(4) as tick (tick)}
    <span style:left="{percent(tick)}%">{Number((tick * scale).toPrecision(4))}</span>
  {/each}
</div>

<style>
  div {
    position: relative;
    height: 1.25rem;
    color: var(--muted);
    font: 0.6875rem/1.25rem var(--font-code);
  }

  span {
    position: absolute;
    translate: -50%;
    white-space: nowrap;
  }
</style>
