<script lang="ts">
  import type { Suite } from '../../core/task';

  import { SUITES } from '../../suites';
  import { library } from '../questions/library.svelte';
  import { hrefOf } from '../router.svelte';
  import { plan } from './plan.svelte';
  import Step from './Step.svelte';
  import SuiteTasks from './SuiteTasks.svelte';

  const suites = $derived([...library.suites, ...SUITES.toSorted((a, b) => a.tasks.length - b.tasks.length)]);
  const idsOf = ({ tasks, extraTasks = [] }: Suite): string[] => [...tasks, ...extraTasks].map(({ id }) => id);

  const inPlan = [...library.suites, ...SUITES].filter((suite) => idsOf(suite).some((id) => plan.taskIds.includes(id)));
  /** A suite stays open while its tasks are unticked one by one. */
  let open = $state.raw(inPlan);
  let combining = $state(inPlan.length > 1);

  function keepOnly(kept: Suite[]): void {
    open = kept;
    plan.taskIds = plan.taskIds.filter((id) => kept.some((suite) => idsOf(suite).includes(id)));
  }

  function toggle(suite: Suite): void {
    if (open.includes(suite)) return keepOnly(open.filter((other) => other !== suite));
    keepOnly(combining ? [...open, suite] : [suite]);
    plan.taskIds = [...plan.taskIds, ...suite.tasks.map(({ id }) => id)];
  }

  function setCombining(value: boolean): void {
    combining = value;
    if (!value) keepOnly(open.slice(0, 1));
  }
</script>

<Step number={2} title="Tasks">
  <fieldset class="stack tight" aria-label="Suites">
    {#each suites as suite (suite.id)}
      <label class="tile">
        <input
          type={combining ? 'checkbox' : 'radio'}
          name="suite"
          checked={open.includes(suite)}
          onchange={() => toggle(suite)}
        />
        <span><strong>{suite.title}</strong> <small>{suite.summary}</small></span>
      </label>
    {/each}
  </fieldset>
  <div class="row spread">
    <label class="check">
      <input type="checkbox" bind:checked={() => combining, setCombining} />Combine several suites
    </label><a href={hrefOf('questions')}>Add your own questions</a>
  </div>
  {#each open as suite (suite.id)}<SuiteTasks {suite} />{/each}
</Step>

<style>
  span {
    display: flex;
    flex: 1;
    flex-wrap: wrap;
    align-items: baseline;
    column-gap: var(--space-3);
  }

  strong {
    flex: 0 0 12rem;
  }

  small {
    flex: 1 1 16rem;
  }
</style>
