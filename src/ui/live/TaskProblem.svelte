<!-- @component Why a task could not run, with a place for each file that it lacked. -->
<script lang="ts">
  import { countOf } from '../../results/format';
  import type { TaskProblem } from '../../run/api';
  import Reason from './Reason.svelte';
  import SuppliedFile from './SuppliedFile.svelte';

  let { title, problem }: { title: string; problem: TaskProblem } = $props();
  const [first, ...others] = $derived(problem.missing);
</script>

<Reason {title} reason={problem.message} />
{#if first}<SuppliedFile file={first} {title} />{/if}
{#if others.length > 0}
  <details>
    <summary>{countOf(others.length, 'other file')} that it looked for</summary>
    <div class="stack tight">
      {#each others as file (file.name)}<SuppliedFile {file} {title} />{/each}
    </div>
  </details>
{/if}
