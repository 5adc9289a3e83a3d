<!-- @component Estimates along x. Intervals are a band for a dense series and whiskers for a sparse one. -->
<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import { area, line } from 'd3-shape';
  import { formatCompact } from '../../results/format';
  import { extentOf, seriesColour, type Point, type Series } from './types';

  interface Props {
    /** What the chart shows, for those who cannot see it. */
    description: string;
    series: readonly Series[];
    intervals: 'band' | 'whiskers';
    xLabel: string;
    formatY: (value: number) => string;
    yDomain?: [number, number];
    chance?: number;
    height?: number;
  }

  let { description, series, intervals, xLabel, formatY, yDomain, chance, height = 240 }: Props = $props();

  const MARGIN = { top: 10, right: 16, bottom: 40, left: 48 };
  let width = $state(0);

  const points = $derived(series.flatMap((one) => one.points));
  const xExtent = $derived(extentOf(points.map((point) => ({ value: point.x }))));
  const inset = $derived(intervals === 'whiskers' ? 16 : 0);
  const x = $derived(scaleLinear(xExtent, [MARGIN.left + inset, width - MARGIN.right - inset]));
  const yExtent = $derived(yDomain ?? extentOf(points, ...(chance ? [chance] : [])));
  const y = $derived(scaleLinear(yExtent, [height - MARGIN.bottom, MARGIN.top]).nice(4));

  const xOf = (point: Point): number => x(point.x);
  const yOf = (point: Point): number => y(point.value);
  const lowOf = (point: Point): number => y(point.low ?? point.value);
  const highOf = (point: Point): number => y(point.high ?? point.value);
</script>

<figure class="stack tight" bind:clientWidth={width}>
  <svg width="100%" {height} role="img" aria-label={description}>
    {#if width > 0}
      {#each y.ticks(4) as tick (tick)}
        <line class="grid" x1={MARGIN.left} x2={width - MARGIN.right} y1={y(tick)} y2={y(tick)} />
        <text x={MARGIN.left - 8} y={y(tick)} dy="0.32em" text-anchor="end">{formatY(tick)}</text>
      {/each}
      {#each x.ticks(Math.min(6, width / 110)).filter(Number.isInteger) as tick (tick)}
        <text x={x(tick)} y={height - 22} text-anchor="middle">{formatCompact(tick)}</text>
      {/each}
      <text x={width - MARGIN.right} y={height - 4} text-anchor="end">{xLabel}</text>

      {#each series as one, index (one.label)}
        <g style:color={seriesColour(index)}>
          {#if intervals === 'band'}<path class="band" d={area(xOf, lowOf, highOf)(one.points)} />{/if}
          <path class="trace" d={line(xOf, yOf)(one.points)} />
          {#each intervals === 'band' ? one.points.slice(-1) : one.points as point, place (place)}
            <path class="trace" d="M{xOf(point) - 4},{lowOf(point)}h8h-4V{highOf(point)}h-4h8" />
            <circle cx={xOf(point)} cy={yOf(point)} r="4.5">
              <title>{one.label}, {xLabel} {point.x}: {formatY(point.value)}</title>
            </circle>
          {/each}
        </g>
      {/each}

      {#if chance}
        <line class="chance" x1={MARGIN.left} x2={width - MARGIN.right} y1={y(chance)} y2={y(chance)} />
        <text x={(MARGIN.left + width) * 0.7} y={y(chance) + 13} text-anchor="middle">chance</text>
      {/if}
    {/if}
  </svg>
  {#if series.length > 1 || intervals === 'whiskers'}
    <figcaption class="row small">
      {#each series as one, index (one.label)}
        <span><span class="swatch" style:background={seriesColour(index)}></span> {one.label}</span>
      {/each}
    </figcaption>
  {/if}
</figure>

<style>
  text {
    fill: var(--muted);
    stroke: var(--surface);
    stroke-width: 3;
    paint-order: stroke;
    font: 0.6875rem var(--font-code);
  }

  .grid {
    stroke: var(--line);
  }

  .chance {
    stroke: var(--line-strong);
    stroke-width: 1.5;
    stroke-dasharray: 5 4;
  }

  .band {
    fill: currentcolor;
    opacity: 0.16;
  }

  .trace {
    fill: none;
    stroke: currentcolor;
    stroke-width: 1.75;
    stroke-linejoin: round;
  }

  circle {
    fill: currentcolor;
    stroke: var(--surface);
  }

  figcaption {
    column-gap: var(--space-4);
  }

  .swatch {
    display: inline-block;
    width: 0.625rem;
    height: 0.625rem;
    border-radius: 50%;
  }
</style>
