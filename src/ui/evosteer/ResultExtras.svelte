<!-- @component What a result with EvoSteer tasks shows besides its scores. -->
<script lang="ts">
  import type { RunRecord } from '../../store';
  import { hrefOf } from '../router.svelte';
  import SetTable from './SetTable.svelte';
  import SweBench from './SweBench.svelte';

  let { run }: { run: RunRecord } = $props();
</script>

{#if Object.keys(run.summary.tasks).some((id) => id.startsWith('evosteer/'))}
  <SweBench {run} />
  <section class="card stack">
    <div class="row spread">
      <h2>EvoSteer's test sets</h2>
      <a href={hrefOf('splits')}>Check the splits</a>
    </div>
    <SetTable />
  </section>
{/if}
