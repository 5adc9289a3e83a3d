<!-- @component Names the tasks that could not run, and takes the files that they lacked. -->
<script lang="ts">
  import type { RunRecord } from '../../store';
  import Notice from '../components/Notice.svelte';
  import ContinueButton from './ContinueButton.svelte';
  import { liveRun } from './live-run.svelte';
  import Reason from './Reason.svelte';
  import TaskProblem from './TaskProblem.svelte';

  let { run }: { run: RunRecord } = $props();

  const unavailable = $derived(Object.entries(run.summary.unavailable));
  const problems = $derived(liveRun.viewOf(run.id)?.problems ?? []);
</script>

{#if unavailable.length > 0}
  <Notice tone="warn">
    {#each unavailable as [id, { title, reason }] (id)}
      {#if run.status === 'imported'}
        <Reason {title} {reason} />
      {:else}
        <TaskProblem
          {title}
          problem={problems.find(({ task }) => task === id) ?? { task: id, message: reason, missing: [] }}
        />
      {/if}
    {/each}
    {#if run.status === 'finished'}<div class="row"><ContinueButton {run} label="Run what is missing" /></div>{/if}
  </Notice>
{/if}
