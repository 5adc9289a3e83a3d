<script lang="ts">
  import { SUITES } from '../../suites';
  import Awaited from '../components/Awaited.svelte';
  import Notice from '../components/Notice.svelte';
  import ResultExtras from '../evosteer/ResultExtras.svelte';
  import Grow from '../live/Grow.svelte';
  import { liveRun } from '../live/live-run.svelte';
  import MissingTasks from '../live/MissingTasks.svelte';
  import Resume from '../live/Resume.svelte';
  import { hrefOf } from '../router.svelte';
  import type { ScreenProps } from '../screens';
  import LossChart from './LossChart.svelte';
  import PaperTable from './PaperTable.svelte';
  import Provenance from './Provenance.svelte';
  import RunHeader from './RunHeader.svelte';
  import Scores from './Scores.svelte';
  import { requireRun } from './stored-run';
  import TaskDetail from './TaskDetail.svelte';

  let { params }: ScreenProps = $props();
</script>

<Awaited promise={requireRun(params[0])}>
  {#snippet children(run)}
    {const result = $derived(run.summary)}
    {const notices = $derived(liveRun.viewOf(run.id)?.notices ?? [])}
    <RunHeader {run} />
    {#if run.inMemory}
      <Notice tone="warn">This browser would not store the run. Download it before you close the page.</Notice>
    {/if}
    {#each new Set([...(result.runtime?.check.fallbacks ?? []), ...notices]) as notice (notice)}
      <Notice tone="warn">{notice}</Notice>
    {/each}
    {#if run.status === 'unfinished'}<Resume {run} />{/if}
    <Scores {result} taskHref={(task) => hrefOf('samples', run.id, task)} />
    <MissingTasks {run} />
    {#if run.status === 'finished'}<Grow {run} />{/if}
    <ResultExtras {run} />
    {#each SUITES.filter(({ tasks }) => tasks.some(({ id }) => id in result.tasks)) as suite (suite.id)}
      <PaperTable {result} {suite} />
    {/each}
    {#if Object.keys(result.tasks).length > 1}<LossChart {result} />{/if}
    {#if Object.keys(result.tasks).length > 0}<TaskDetail {result} />{/if}
    <Provenance {result} />
  {/snippet}
</Awaited>
