<!-- @component A suite's tasks to tick, and where each comes from. -->
<script lang="ts">
  import type { Suite, Task } from '../../core/task';
  import { countOf } from '../../results/format';
  import EpisodeLinks from '../episodes/EpisodeLinks.svelte';
  import SuppliedFile from '../live/SuppliedFile.svelte';
  import { hrefOf } from '../router.svelte';
  import { plan } from './plan.svelte';

  let { suite }: { suite: Suite } = $props();

  const KINDS = { choice: 'Multiple choice', generation: 'Written answer', episode: 'Interactive' };
  const tasks = $derived([...suite.tasks, ...(suite.extraTasks ?? [])]);
  const isChosen = (task: Task): boolean => plan.taskIds.includes(task.id);

  function set(changed: Task[], chosen: boolean): void {
    const others = plan.taskIds.filter((id) => !changed.some((task) => task.id === id));
    plan.taskIds = chosen ? [...others, ...changed.map(({ id }) => id)] : others;
  }
</script>

<div class="suite stack tight">
  {#if tasks.length > 1}
    <div class="row spread">
      <h3>{suite.title}</h3>
      <div class="row">
        <button class="button quiet" onclick={() => set([...suite.tasks], true)}>All</button>
        <button class="button quiet" onclick={() => set(tasks, false)}>None</button>
      </div>
    </div>
    <fieldset class="columns" aria-label="Tasks of {suite.title}">
      {#each tasks as task (task.id)}
        <label class="check">
          <input type="checkbox" bind:checked={() => isChosen(task), (chosen) => set([task], chosen)} />
          <span>{task.title} <small>{KINDS[task.kind]} · {countOf(task.benchmark.expectedRows, 'item')}</small></span>
        </label>
      {/each}
    </fieldset>
  {/if}

  {#each tasks.filter(isChosen) as { id, title, needs } (id)}
    {#if needs}
      <p><strong>{title}</strong> needs {needs.description}</p>
      <SuppliedFile file={needs} {title} />
    {/if}
  {/each}

  {#if tasks.some(({ kind }) => kind === 'episode')}<EpisodeLinks />{/if}

  <details>
    <summary>Sources, licences and citations{tasks.length > 1 ? '' : ` of ${suite.title}`}</summary>
    <div class="stack tight">
      <p>{suite.note}</p>
      {#each tasks as { id, title, protocol, shots, benchmark } (id)}
        <p class="small">
          <strong>
            {#if benchmark.homepage}<a href={benchmark.homepage} rel="noreferrer" target="_blank">
                {title}
              </a>{:else}{title}{/if}
          </strong>
          · {shots === undefined ? '' : `${shots}-shot, `}{protocol} · {benchmark.split} split · Licence: {benchmark.licence}
          <br />{benchmark.citation}
        </p>
      {/each}
      {#if tasks.length > 1}<p class="small">The suite: {suite.citation}</p>{/if}
    </div>
  </details>
  {#if suite.id === 'evosteer'}<a href={hrefOf('splits')}>Check the splits, or your training data for overlap</a>{/if}
</div>

<style>
  .suite {
    padding-top: var(--space-3);
    border-top: 1px solid var(--line);
  }

  fieldset {
    --column: 15rem;
    --gap: var(--space-2);
  }

  .check small {
    display: block;
  }
</style>
