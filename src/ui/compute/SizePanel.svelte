<!-- @component One model size: its chart, its fits and its points. -->
<script lang="ts">
  import type { Panel } from '../../results/compute/panels';
  import { formatFlops, formatScore } from '../../results/compute/point';
  import Badge from '../components/Badge.svelte';
  import Notice from '../components/Notice.svelte';
  import Scroller from '../components/Scroller.svelte';
  import { download } from '../download';
  import FrontierChart from './FrontierChart.svelte';
  import { svgFile } from './svg-file';

  let { panel, methods, budgetFlops }: { panel: Panel; methods: readonly string[]; budgetFlops?: number } = $props();

  let svg = $state<SVGSVGElement>();
  let listed = $state(false);
  const fitted = $derived(panel.methods.flatMap(({ method, curve }) => (curve ? [{ method, curve }] : [])));
</script>

<section class="card stack" aria-label="Model size {panel.size}">
  <div class="row spread">
    <h2>{panel.size}</h2>
    <button class="button" onclick={() => svg && download(svgFile(svg, `${panel.task} ${panel.size}`))}>
      Save SVG
    </button>
  </div>

  <div class="sides">
    <FrontierChart {panel} {methods} {budgetFlops} bind:svg />
    <div class="stack">
      {#if panel.line}
        {const { slope, intercept } = $derived(panel.line)}
        <p>
          Along the frontier, ten times the compute adds <strong>{formatScore(slope)}</strong> to the score.
          <small>
            Fitted to {panel.frontier.length} points: {formatScore(slope)} × log₁₀ C
            {intercept < 0 ? '−' : '+'}
            {formatScore(Math.abs(intercept))}.
          </small>
        </p>
      {/if}
      {#if fitted.length > 0}
        <table>
          <thead><tr><th>Curve</th><th class="number">Start P₀</th><th class="number">Rate λ</th></tr></thead>
          <tbody>
            {#each fitted as { method, curve } (method)}
              <tr>
                <th>{method}</th>
                <td class="number">{formatScore(curve.start)}</td>
                <td class="number">{formatScore(curve.ratePerFlop * panel.fullTrainingFlops)}</td>
              </tr>
            {/each}
          </tbody>
        </table>
        <small>
          Each curve rises from P₀ towards the best score, {formatScore(panel.ceiling)}, as 1 − exp(−λC/T). T is the
          largest training cost, {formatFlops(panel.fullTrainingFlops)} FLOPs.
        </small>
      {/if}
      {#if panel.notices.length > 0}
        <Notice tone="warn">
          {#each panel.notices as notice (notice)}<p>{notice}</p>{/each}
        </Notice>
      {/if}
    </div>
  </div>

  <details bind:open={listed}>
    <summary>The points, cheapest first</summary>
    {#if listed}
      <Scroller label="Points of size {panel.size}">
        <table>
          <thead>
            <tr>
              <th>Name</th>
              <th>Method</th>
              {#each ['Training FLOPs', 'Selection FLOPs', 'Score', 'Interval'] as heading (heading)}
                <th class="number">{heading}</th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each panel.points.toSorted((a, b) => a.flops - b.flops) as point (point)}
              {const { score, low = point.score, high = point.score } = $derived(point)}
              <tr>
                <th>
                  {point.name}
                  {#if panel.frontier.includes(point)}<Badge tone="good">frontier</Badge>{/if}
                </th>
                <td>{point.method}</td>
                <td class="number">{formatFlops(point.trainingFlops)}</td>
                <td class="number">{formatFlops(point.selectionFlops)}</td>
                <td class="number">{formatScore(score)}</td>
                <td class="number">{low < high ? `${formatScore(low)} to ${formatScore(high)}` : 'none'}</td>
              </tr>
            {/each}
          </tbody>
        </table>
      </Scroller>
    {/if}
  </details>
</section>

<style>
  .sides {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-5);

    @media (width >= 56rem) {
      grid-template-columns: minmax(0, 1fr) 20rem;
    }
  }
</style>
