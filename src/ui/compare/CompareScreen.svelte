<script lang="ts">
  import { nameOf } from '../../results/build';
  import { countOf } from '../../results/format';
  import { listRuns, type RunRecord } from '../../store';
  import { seriesColour } from '../charts/types';
  import Awaited from '../components/Awaited.svelte';
  import { formatRunMoment } from '../format';
  import { totalOf } from '../result/measures';
  import { compareRunsWithFlips } from '../results-worker';
  import { hrefOf } from '../router.svelte';
  import type { ScreenProps } from '../screens';
  import ShareButton from '../shared/ShareButton.svelte';
  import Differences from './Differences.svelte';
  import Flips from './Flips.svelte';

  let { params }: ScreenProps = $props();

  const LABELS = ['Run A', 'Run B'];
  let ids = $derived([params[0] ?? '', params[1] ?? '']);

  function choose(place: number, id: string): void {
    ids = ids.with(place, id);
    // Unlike a navigation, this leaves the keyboard's focus in the menu.
    history.replaceState(null, '', hrefOf('compare', ...ids));
  }

  function describe(run: RunRecord): string {
    const { summary } = run;
    return `${nameOf(summary)} · ${countOf(totalOf(summary, 'n'), 'item')} · ${formatRunMoment(run)}`;
  }
</script>

<div class="row spread">
  <h1>Is the gap real?</h1>
  {#if ids.every(Boolean)}<ShareButton shareable={{ runIds: [ids[0], ids[1]] }} />{/if}
</div>

<Awaited promise={listRuns()}>
  {#snippet children(runs)}
    {#if runs.length < 2}
      <p class="lead">
        A comparison takes two runs. <a href={hrefOf('new')}>Queue two models</a>, or
        <a href={hrefOf('runs')}>import results</a> that were made elsewhere.
      </p>
    {:else}
      <div class="columns">
        {#each LABELS as label, place (label)}
          <label class="field">
            <span style:color={seriesColour(place)}>{label}</span>
            <select bind:value={() => ids[place], (id) => choose(place, id)}>
              <option value="" disabled>Choose a run</option>
              {#each runs as run (run.id)}
                <option value={run.id} disabled={run.id === ids[1 - place]}>{describe(run)}</option>
              {/each}
            </select>
          </label>
        {/each}
      </div>
    {/if}
  {/snippet}
</Awaited>

{#if ids.every(Boolean)}
  <Awaited promise={compareRunsWithFlips(ids)} waiting="Comparing item by item…">
    {#snippet children({ comparison, flips })}
      <Differences {comparison} />
      <Flips {flips} {comparison} />
    {/snippet}
  </Awaited>
{/if}
