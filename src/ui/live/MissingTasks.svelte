<!-- @component Names the tasks that could not run, and takes the files that they lacked. -->
<script lang="ts">
  import type { RunRecord } from '../../store';
  import Notice from '../components/Notice.svelte';
  import ContinueButton from './ContinueButton.svelte';
  import Reason from './Reason.svelte';
  import { withMissingTasks } from '../../results/subsets';
  import TaskProblem from './TaskProblem.svelte';

  let { run }: { run: RunRecord } = $props();

  const unavailable = $derived(Object.entries(run.summary.unavailable));
</script>

{#if unavailable.length > 0}
  <Notice tone="warn">
    {#each unavailable as [id, { title, reason }] (id)}
      {#if run.status === 'imported'}
        <Reason {title} {reason} />
      {:else}
        <TaskProblem {title} problem={{ task: id, message: reason, missing: run.missing?.[id] ?? [] }} />
      {/if}
    {/each}
    {#if run.status === 'finished'}<div class="row">
        <ContinueButton {run} label="Run what is missing" subset={withMissingTasks(run.summary)} />
      </div>{/if}
  </Notice>
{/if}
