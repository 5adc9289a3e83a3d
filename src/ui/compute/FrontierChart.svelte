<!-- @component Score against log compute. The title and legend are part of the drawing, so that a saved copy has them. -->
<script lang="ts">
  import { scaleLinear, scaleLog } from 'd3-scale';
  import { curveStepAfter, line } from 'd3-shape';
  import type { MethodFit, Panel } from '../../results/compute/panels';
  import { type ComputePoint, formatFlops, formatScore } from '../../results/compute/point';
  import { scoreOnCurve } from '../../stats/frontier-curve';
  import { extentOf, seriesColour } from '../charts/types';
  import { markerPath } from './markers';

  interface Props {
    panel: Panel;
    /** Every method on the screen, so that each looks the same in all panels. */
    methods: readonly string[];
    budgetFlops?: number;
    svg?: SVGSVGElement;
  }

  let { panel, methods, budgetFlops, svg = $bindable() }: Props = $props();

  const PLOT = { top: 34, bottom: 320, left: 44, right: 14, inset: 14 };
  const LEGEND = { top: PLOT.bottom + 58, rowHeight: 20, columnWidth: 125, mostCharacters: 15 };
  const CURVE_STEPS = 48;
  const PIXELS_PER_TICK = 70;
  const clipId = $props.id();
  let width = $state(0);

  const { points, frontier, line: fit } = $derived(panel);
  const title = $derived(`${panel.task} · ${panel.size}`);
  const right = $derived(width - PLOT.right);
  const [cheapest, dearest] = $derived(costRange(points));
  const x = $derived(scaleLog([cheapest, dearest], [PLOT.left + PLOT.inset, right - PLOT.inset]));
  const scoreRange = $derived(extentOf(points.map(({ score, low, high }) => ({ value: score, low, high }))));
  const y = $derived(scaleLinear(scoreRange, [PLOT.bottom - PLOT.inset, PLOT.top + PLOT.inset]));

  const xTicks = $derived.by(() => {
    const room = Math.max(2, Math.floor((right - PLOT.left) / PIXELS_PER_TICK));
    const isLabelled = x.tickFormat(room);
    const ticks = x.ticks(room).filter((tick) => isLabelled(tick) !== '');
    const clear: number[] = [];
    for (const tick of ticks) {
      if (clear.length === 0 || x(tick) - x(clear[clear.length - 1]) > PIXELS_PER_TICK * 0.7) clear.push(tick);
    }
    return clear;
  });

  const legendColumns = $derived(Math.max(1, Math.floor(width / LEGEND.columnWidth)));
  const legendEntries = $derived(panel.methods.length + (fit ? 2 : 1));
  const height = $derived(LEGEND.top + Math.ceil(legendEntries / legendColumns) * LEGEND.rowHeight);

  function costRange(some: readonly ComputePoint[]): [number, number] {
    const costs = some.map(({ flops }) => flops);
    return [Math.min(...costs), Math.max(...costs)];
  }

  /** Only across the costs that were measured. */
  function trace(across: readonly ComputePoint[], scoreAt: (flops: number) => number): string | null {
    const [from, to] = costRange(across);
    const costs = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => from * (to / from) ** (step / CURVE_STEPS));
    return line()(costs.map((flops) => [x(flops), y(scoreAt(flops))]));
  }

  function legendPlace(index: number): string {
    const [row, column] = [Math.floor(index / legendColumns), index % legendColumns];
    return `translate(${12 + column * LEGEND.columnWidth},${LEGEND.top + row * LEGEND.rowHeight})`;
  }

  function shorten(label: string): string {
    const letters = [...label];
    return letters.length > LEGEND.mostCharacters ? `${letters.slice(0, LEGEND.mostCharacters - 1).join('')}…` : label;
  }

  const styleIndex = ({ method }: MethodFit): number => methods.indexOf(method);
</script>

<figure bind:clientWidth={width}>
  <svg {width} {height} role="img" aria-label="{title}: score against compute" bind:this={svg}>
    {#if width > 0}
      <rect class="ground" {width} {height} />
      <clipPath id={clipId}><rect y={PLOT.top} {width} height={PLOT.bottom - PLOT.top} /></clipPath>
      <text class="title" x="4" y="16">{title}</text>
      {#each y.ticks(5) as tick (tick)}
        <line class="grid" x1={PLOT.left} x2={right} y1={y(tick)} y2={y(tick)} />
        <text x={PLOT.left - 6} y={y(tick) + 4} text-anchor="end">{formatScore(tick)}</text>
      {/each}
      {#each xTicks as tick (tick)}
        <line class="grid" x1={x(tick)} x2={x(tick)} y1={PLOT.top} y2={PLOT.bottom} />
        <text x={x(tick)} y={PLOT.bottom + 15} text-anchor="middle">{formatFlops(tick)}</text>
      {/each}
      <text x={right} y={PLOT.bottom + 34} text-anchor="end">Training and selection FLOPs, log scale</text>

      <g clip-path="url(#{clipId})">
        <path class="frontier" d={line().curve(curveStepAfter)(frontier.map((at) => [x(at.flops), y(at.score)]))} />
        {#if fit}
          <path class="fit" d={trace(frontier, (flops) => fit.slope * Math.log10(flops) + fit.intercept)} />
        {/if}
        {#each panel.methods as method (method.method)}
          {const { curve } = $derived(method)}
          {#if curve}
            {const path = $derived(trace(method.points, (flops) => scoreOnCurve(curve, flops)))}
            <path class="curve" style:color={seriesColour(styleIndex(method))} d={path} />
          {/if}
        {/each}
      </g>

      {#if budgetFlops && budgetFlops >= cheapest && budgetFlops <= dearest}
        <line class="budget" x1={x(budgetFlops)} x2={x(budgetFlops)} y1={PLOT.top} y2={PLOT.bottom} />
        <text x={x(budgetFlops)} y={PLOT.top - 4} text-anchor="middle">budget</text>
      {/if}

      {#each panel.methods as method, place (method.method)}
        <g style:color={seriesColour(styleIndex(method))}>
          {#each method.points as point (point)}
            {const { name, flops, score, low = point.score, high = point.score } = $derived(point)}
            {#if low < high}<path class="interval" d="M{x(flops) - 3},{y(low)}h6h-3V{y(high)}h-3h6" />{/if}
            <g transform="translate({x(flops)},{y(score)})">
              <title>{name}: {formatScore(score)} at {formatFlops(flops)} FLOPs</title>
              {#if frontier.includes(point)}<circle class="ring" r="8.5" />{/if}
              <path class="marker" d={markerPath(styleIndex(method))} />
            </g>
          {/each}
          <g transform={legendPlace(place)}>
            <path class="marker" d={markerPath(styleIndex(method))} />
            <text x="14" y="4">{shorten(method.method)}</text>
          </g>
        </g>
      {/each}

      <g transform={legendPlace(panel.methods.length)}>
        <circle class="ring" r="7" /><text x="14" y="4">Frontier</text>
      </g>
      {#if fit}
        <g transform={legendPlace(panel.methods.length + 1)}>
          <path class="fit" d="M-8,0h16" /><text x="14" y="4">Fitted line</text>
        </g>
      {/if}
    {/if}
  </svg>
</figure>

<style>
  svg {
    display: block;
    max-width: 100%;
  }

  text {
    fill: var(--muted);
    font: 0.6875rem var(--font-code);
  }

  .title {
    fill: var(--ink);
    font: 600 0.8125rem var(--font-text);
  }

  .ground {
    fill: var(--surface);
  }

  .grid {
    stroke: var(--line);
  }

  .frontier,
  .ring {
    fill: none;
    stroke: var(--line-strong);
    stroke-width: 1.25;
  }

  .fit {
    fill: none;
    stroke: var(--ink);
    stroke-width: 1.75;
    stroke-dasharray: 6 4;
  }

  .curve,
  .interval {
    fill: none;
    stroke: currentcolor;
    stroke-width: 1.5;
    opacity: 0.55;
  }

  .budget {
    stroke: var(--warn);
    stroke-width: 2;
    stroke-dasharray: 2 3;
  }

  .marker {
    fill: currentcolor;
  }
</style>
