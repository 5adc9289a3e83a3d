<!-- @component Offers the latest run if it was cut off. It never resumes by itself: that run may have crashed the tab. -->
<script lang="ts">
  import { listRuns } from '../../store';
  import Resume from './Resume.svelte';
</script>

{#await listRuns() then runs}
  {const latest = $derived(runs.toSorted((a, b) => b.updatedAt - a.updatedAt).at(0))}
  {#if latest?.status === 'unfinished'}<Resume run={latest} />{/if}
{/await}
