<script lang="ts">
  import ModelName from '../components/ModelName.svelte';
  import Notice from '../components/Notice.svelte';
  import Deciding from '../decide/Deciding.svelte';
  import { formatDevice } from '../format';
  import { hrefOf, router } from '../router.svelte';
  import { liveRun } from './live-run.svelte';
  import Preparing from './Preparing.svelte';
  import Reason from './Reason.svelte';
  import ResumeLatest from './ResumeLatest.svelte';
  import Scoring from './Scoring.svelte';
  import { taskTitle } from './task-title';
  import TaskProblem from './TaskProblem.svelte';

  const { turns, current, errors } = $derived(liveRun);
  const failed = $derived(Object.keys(errors).length > 0);
  const others = $derived(turns.filter((turn) => !router.running || turn !== current));

  $effect(() => {
    router.failedUnseen = false;
  });
</script>

{#snippet outcomes()}
  {#each others as turn (turn)}
    {const error = $derived(errors[turns.indexOf(turn)])}
    {const { record } = $derived(turn.view)}
    {#if error}<Notice tone="bad"><strong>{turn.model.source.id}</strong>{error}</Notice>{/if}
    {#if record}<p><a href={hrefOf('result', record.id)}>See the scores of {turn.model.source.id}</a></p>{/if}
  {/each}
{/snippet}

{#if router.running && liveRun.decision}
  <Deciding decision={liveRun.decision} />
{:else if router.running && current}
  {const { view, model } = $derived(current)}
  <div class="row spread">
    <div>
      <p class="eyebrow">{turns.length > 1 ? `Model ${turns.indexOf(current) + 1} of ${turns.length}` : 'Running'}</p>
      <h1><ModelName name={model.source.id} /></h1>
      <p class="muted">{view.runtime ? `On ${formatDevice(view.runtime)}` : 'Getting ready'}</p>
    </div>
    <button class="button" disabled={liveRun.stopping} onclick={() => liveRun.stop()}>
      {liveRun.stopping ? 'Stopping…' : 'Stop'}
    </button>
  </div>
  {#each new Set([...(view.runtime?.check.fallbacks ?? []), ...view.notices]) as notice (notice)}
    <Notice tone="warn">{notice}</Notice>
  {/each}
  {#if view.stage === 'scoring' && (view.shown || view.writing)}<Scoring {view} />{:else}<Preparing {view} />{/if}
  {#each view.problems as { task, message }, index (index)}
    <Notice tone="warn"><Reason title={taskTitle(task)} reason={message} /></Notice>
  {/each}
  {@render outcomes()}
{:else if failed}
  <h1>{turns.length > 1 ? 'Not every model could be scored' : 'The run could not go on'}</h1>
  {@render outcomes()}
  {#each turns[0].view.problems.filter(({ missing }) => missing.length > 0) as problem, index (index)}
    <Notice tone="warn"><TaskProblem title={taskTitle(problem.task)} {problem} /></Notice>
  {/each}
  <div class="row">
    <a class="button primary" href={hrefOf('new')}>Change the set-up</a>
    <button class="button" onclick={() => liveRun.retry()}>Try again</button>
  </div>
{:else}
  <h1>Nothing is running</h1>
  <ResumeLatest />
  <p><a href={hrefOf('new')}>Set up a new run</a></p>
{/if}
