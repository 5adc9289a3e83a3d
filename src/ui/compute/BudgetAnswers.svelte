<!-- @component The best measured point of each size within a budget. -->
<script lang="ts">
  import { bestAtBudget, type Panel } from '../../results/compute/panels';
  import { formatFlops, formatScore } from '../../results/compute/point';
  import { countOf } from '../../results/format';

  let { panels, budgetFlops }: { panels: readonly Panel[]; budgetFlops: number } = $props();
</script>

<ul class="columns plain-list" aria-label="Best within {formatFlops(budgetFlops)} FLOPs">
  {#each panels as panel (panel.size)}
    {const { best, rivals } = $derived(bestAtBudget(panel, budgetFlops))}
    <li>
      <p class="eyebrow">{panel.size}</p>
      {#if best}
        <p><strong>{best.name}: {formatScore(best.score)}</strong></p>
        <p class="small">
          {best.method}, at {formatFlops(best.flops)} FLOPs.
          {#if best.low === undefined}
            It has no interval, so a small lead may be noise.
          {:else if rivals.length > 0}
            Its interval overlaps with {countOf(rivals.length, 'other affordable point')}, so the lead may be noise.
          {/if}
        </p>
      {:else}
        <p><strong>Nothing this cheap</strong></p>
        <p class="small">The cheapest point costs {formatFlops(panel.frontier[0].flops)} FLOPs.</p>
      {/if}
    </li>
  {/each}
</ul>

<style>
  li {
    padding-left: var(--space-3);
    border-left: 3px solid var(--highlight);
  }

  strong {
    font-size: var(--text-large);
  }
</style>
