<!-- @component An estimate on a ruler, with everything up to chance hatched. Callers give the figures as text. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import type { Estimate } from './types';

  interface Props {
    estimate?: Estimate;
    chance?: number;
    domain?: [number, number];
    colour?: string;
    large?: boolean;
  }

  let { estimate, chance, domain = [0, 1], colour = 'var(--accent)', large = false }: Props = $props();
  const percent = $derived(scaleLinear(domain, [0, 100]).clamp(true));
</script>

<div class={['ruler', { large }]} style:color={colour} aria-hidden="true">
  {#each percent.ticks(4) as tick (tick)}
    <span class={['tick', { zero: tick === 0 && domain[0] < 0 }]} style:left="{percent(tick)}%"></span>
  {/each}
  {#if chance}<span class="chance" style:width="{percent(chance)}%"></span>{/if}
  {#if estimate}
    {const { value, low, high } = $derived(estimate)}
    {#if low !== undefined && high !== undefined}
      <span class="interval" style:left="{percent(low)}%" style:width="{percent(high) - percent(low)}%"></span>
    {/if}
    <span class="value" style:left="{percent(value)}%"></span>
  {/if}
</div>

<style>
  .ruler {
    --dot: 0.75rem;
    position: relative;
    height: calc(var(--dot) * 2.2);
    border-radius: 0.25rem;
    background: color-mix(in srgb, var(--sunken) 65%, transparent);
  }

  .large {
    --dot: 1.25rem;
  }

  span {
    position: absolute;
    inset-block: 0;
    transition:
      left 0.3s,
      width 0.3s;
  }

  .tick {
    border-left: 1px solid var(--line);
  }

  .zero {
    border-left: 1.5px dashed var(--ink);
  }

  .chance {
    border-right: 1.5px dashed var(--line-strong);
    background: repeating-linear-gradient(135deg, var(--line) 0 1.5px, transparent 1.5px 6px);
  }

  .interval {
    inset-block: 28%;
    border-inline: 2px solid;
    background: linear-gradient(currentcolor 0 0) center / 100% 2px no-repeat;
  }

  .value {
    width: var(--dot);
    height: var(--dot);
    margin: auto calc(var(--dot) / -2);
    border-radius: 50%;
    background: currentcolor;
    box-shadow: 0 0 0 1.5px var(--surface);
  }
</style>
