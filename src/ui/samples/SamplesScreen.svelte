<script lang="ts">
  import Awaited from '../components/Awaited.svelte';
  import RunHeader from '../result/RunHeader.svelte';
  import { requireRun } from '../result/stored-run';
  import type { ScreenProps } from '../screens';
  import SampleList from './SampleList.svelte';

  let { params }: ScreenProps = $props();
</script>

<Awaited promise={requireRun(params[0])}>
  {#snippet children(run)}
    <RunHeader {run} />
    <SampleList {run} firstTask={params[1]} />
  {/snippet}
</Awaited>
