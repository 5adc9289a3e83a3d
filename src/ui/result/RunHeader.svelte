<!-- @component The top of a stored run's screens. -->
<script lang="ts">
  import { nameOf } from '../../results/build';
  import { formatCompact } from '../../results/format';
  import type { RunRecord } from '../../store';
  import ModelName from '../components/ModelName.svelte';
  import { formatDevice, formatRunMoment } from '../format';
  import { hrefOf, router } from '../router.svelte';
  import Exports from './Exports.svelte';

  let { run }: { run: RunRecord } = $props();

  const TABS = { result: 'Scores', samples: 'Samples', compare: 'Compare' } as const;
  const { model, runtime } = $derived(run.summary);
  const particulars = $derived([
    model && `${formatCompact(model.parameters)} parameters`,
    model?.dtype,
    runtime && formatDevice(runtime),
    run.status === 'imported' && 'imported',
  ]);
</script>

<div class="stack">
  <div>
    <p class="eyebrow">{formatRunMoment(run)}</p>
    <h1><ModelName name={nameOf(run.summary)} /></h1>
    <p class="muted">{particulars.filter(Boolean).join(' · ')}</p>
  </div>
  <div class="row spread">
    <nav aria-label="This run">
      {#each Object.keys(TABS) as (keyof typeof TABS)[] as tab (tab)}
        <a href={hrefOf(tab, run.id)} aria-current={router.route.screen === tab ? 'page' : undefined}>{TABS[tab]}</a>
      {/each}
    </nav>
    <Exports {run} />
  </div>
</div>

<style>
  nav {
    display: flex;
    gap: var(--space-5);
  }

  a {
    padding-block: var(--space-2);
    color: var(--muted);
    font-weight: 600;
    text-decoration: none;
  }

  a:hover,
  a[aria-current] {
    color: var(--ink);
  }

  a[aria-current] {
    box-shadow: 0 3px 0 var(--accent);
  }
</style>
