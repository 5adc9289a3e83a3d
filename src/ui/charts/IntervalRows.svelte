<!-- @component Estimates on one ruler, a row each. -->
<script lang="ts" generics="Row extends IntervalRow">
  import type { Snippet } from 'svelte';
  import IntervalBar from './IntervalBar.svelte';
  import RulerAxis from './RulerAxis.svelte';
  import type { IntervalRow } from './types';

  interface Props {
    rows: readonly Row[];
    domain?: [number, number];
    scale?: number;
    axis?: boolean;
    /** More about a row, at full width beneath it. */
    beneath?: Snippet<[Row]>;
  }

  let { rows, domain, scale, axis = true, beneath }: Props = $props();
</script>

<div class="chart">
  <ul class="plain-list">
    {#each rows as row (row.key)}
      <li class="line">
        <div>
          {#if row.href}<a href={row.href}>{row.label}</a>{:else}<span class="label">{row.label}</span>{/if}
          {#if row.note}<small>{row.note}</small>{/if}
        </div>
        <div class="bar"><IntervalBar estimate={row.estimate} chance={row.chance} colour={row.colour} {domain} /></div>
        <div class="figure">
          <strong>{row.figure}</strong>
          {#if row.detail}<small>{row.detail}</small>{/if}
        </div>
        {#if beneath}<div class="beneath">{@render beneath(row)}</div>{/if}
      </li>
    {/each}
  </ul>
  {#if axis}<div class="line axis"><div class="bar"><RulerAxis {domain} {scale} /></div></div>{/if}
</div>

<style>
  .chart {
    container-type: inline-size;
  }

  .line {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    column-gap: var(--space-4);
    padding-top: var(--space-3);
  }

  .axis {
    padding-top: 0;
  }

  .label,
  a {
    font-weight: 600;
  }

  small {
    display: block;
    line-height: 1.3;
    white-space: pre-line;
  }

  .figure {
    text-align: right;
  }

  .bar {
    grid-area: 2 / 1 / auto / -1;
    margin-top: var(--space-1);
  }

  .beneath {
    grid-column: 1 / -1;
  }

  @container (width > 36rem) {
    .line {
      grid-template-columns: minmax(0, 2fr) minmax(0, 4fr) 7.5rem;
    }

    .bar {
      grid-area: 1 / 2;
      margin-top: 0;
    }
  }
</style>
