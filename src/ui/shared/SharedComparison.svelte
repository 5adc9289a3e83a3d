<script lang="ts">
  import type { Comparison } from '../../results/compare';
  import { writeVerdict } from '../../results/compare/verdict';
  import type { SharedComparison, SharedRun } from '../../results/link/schema';
  import { Attempt } from '../attempt.svelte';
  import Differences from '../compare/Differences.svelte';
  import Facts from '../components/Facts.svelte';
  import Notice from '../components/Notice.svelte';
  import Heading from './Heading.svelte';
  import { standingOfComparison, type Rerun } from './standing';
  import Verification from './Verification.svelte';

  let { comparison, runs }: { comparison: SharedComparison; runs: SharedRun[] } = $props();

  const comparing = new Attempt();
  let reruns = $state.raw<(Rerun | undefined)[]>([undefined, undefined]);
  /** The reader's own comparison, once both runs have run in full. */
  let own = $state.raw<Comparison>();

  const names = $derived([comparison.names.a, comparison.names.b]);

  function take(place: number, rerun: Rerun): void {
    reruns = reruns.with(place, rerun);
    own = undefined;
    if (!reruns.every((done) => done?.agreement.whole)) return;
    void comparing.run(async () => {
      const { compareRuns } = await import('../results-worker');
      own = await compareRuns(reruns.flatMap((done) => done?.runId ?? []));
    });
  }
</script>

<Heading
  kind="Shared comparison"
  title="Is the gap real?"
  {runs}
  standing={standingOfComparison(comparison, runs, reruns, own)}
/>
<Differences comparison={{ ...comparison, verdict: writeVerdict(comparison) }} />
<Facts facts={{ 'Run A': names[0], 'Run B': names[1] }} />

{#if runs.length === names.length}
  {#each runs as run, place (place)}
    <Verification {run} title="Check {names[place]}" onrerun={(rerun) => take(place, rerun)} />
  {/each}
{:else}
  <Notice>This link had no room for the recipes, so it cannot be checked. Ask for the full link.</Notice>
{/if}
{#if own}<Notice><strong>On this device</strong>{own.verdict}</Notice>{/if}
{#if comparing.error}<Notice tone="bad">{comparing.error}</Notice>{/if}
