<script lang="ts">
  import { nameOf } from '../../results/build';
  import { countOf } from '../../results/format';
  import type { RunRecord } from '../../store';
  import Notice from '../components/Notice.svelte';
  import { totalOf } from '../result/measures';
  import { hrefOf, router } from '../router.svelte';
  import ContinueButton from './ContinueButton.svelte';
  import { liveRun } from './live-run.svelte';

  let { run }: { run: RunRecord } = $props();
</script>

<Notice>
  {#if router.running && liveRun.current?.view.record?.id === run.id}
    <p>This run is still going. <a href={hrefOf('live')}>Watch it</a></p>
  {:else}
    <div class="row spread">
      <p>
        <a href={hrefOf('result', run.id)}>{nameOf(run.summary)}</a> stopped after
        {countOf(totalOf(run.summary, 'n'), 'item')}, which are all kept.
      </p>
      <ContinueButton {run} label="Resume" />
    </div>
  {/if}
</Notice>
