<script lang="ts">
  import { getAbortSignal, untrack } from 'svelte';
  import { countOf, formatCount } from '../../results/format';
  import type { RunRecord } from '../../store';
  import { Attempt } from '../attempt.svelte';
  import Badge from '../components/Badge.svelte';
  import Notice from '../components/Notice.svelte';
  import Segmented from '../components/Segmented.svelte';
  import Mathematics from '../evosteer/Mathematics.svelte';
  import Replay from '../episodes/Replay.svelte';
  import { formatSubject } from '../format';
  import Answer from './Answer.svelte';
  import { SampleBrowser } from './browser.svelte';
  import ExactPrompt from './ExactPrompt.svelte';
  import { SHOWINGS, type SampleFilter } from './filter';
  import ItemList from './ItemList.svelte';
  import { standingOf } from './reading';

  let { run, firstTask = '' }: { run: RunRecord; firstTask?: string } = $props();

  const tasks = $derived(run.summary.tasks);
  const browser = $derived(new SampleBrowser(run));
  const reading = new Attempt();
  const filter: SampleFilter = $state({ show: 'all', subject: '', text: '' });
  let task = $derived(Object.hasOwn(tasks, firstTask) ? firstTask : '');

  const shownTasks = $derived(task ? [task] : Object.keys(tasks));
  const subjects = $derived([...new Set(shownTasks.flatMap((id) => Object.keys(tasks[id].subjects)))].sort());
  const total = $derived(shownTasks.reduce((sum, id) => sum + tasks[id].n, 0));

  $effect(() => {
    const query = [shownTasks, { ...filter }, getAbortSignal()] as const;
    untrack(() => reading.run(() => browser.search(...query)));
  });
</script>

<section class="card stack" aria-label="Samples">
  <div class="row" role="search">
    <input
      type="search"
      aria-label="Search the text"
      placeholder="Search prompts and answers"
      bind:value={filter.text}
    />
    {#if Object.keys(tasks).length > 1}
      <select aria-label="Task" bind:value={task} onchange={() => (filter.subject = '')}>
        <option value="">All tasks</option>
        {#each Object.entries(tasks) as [id, { info }] (id)}<option value={id}>{info.title}</option>{/each}
      </select>
    {/if}
    {#if subjects.length > 1}
      <select aria-label="Subject" bind:value={filter.subject}>
        <option value="">All subjects</option>
        {#each subjects as subject (subject)}<option value={subject}>{formatSubject(subject)}</option>{/each}
      </select>
    {/if}
  </div>
  <div class="row spread">
    <Segmented label="Show" options={SHOWINGS} bind:value={filter.show} />
    <p class="muted" role="status" aria-busy={browser.searching}>
      {formatCount(browser.matches.length)} of {countOf(total, 'sample')}{browser.searching ? '…' : ''}
    </p>
  </div>
  {#if reading.error}<Notice tone="bad">{reading.error}</Notice>{/if}
  {#if browser.matches.length === 0 && !browser.searching}<p class="muted">No sample passes these filters.</p>{/if}

  <ItemList entries={browser.matches} titleOf={(id) => tasks[id].info.title}>
    {#snippet badges({ sample })}
      {const { tone, label } = $derived(standingOf(sample))}
      <Badge {tone}>{label}</Badge>
      {#each sample.changes ?? [] as change, index (index)}<Badge tone="warn">{change}</Badge>{/each}
    {/snippet}
    {#snippet body({ task, sample })}
      <Mathematics {task} {sample} />
      <Replay {task} {sample} />
      <div class="columns" style:--column="22rem">
        <div class="stack"><ExactPrompt {sample} /></div>
        <Answer {sample} />
      </div>
    {/snippet}
  </ItemList>
</section>

<style>
  input {
    flex: 1 1 14rem;
  }
</style>
