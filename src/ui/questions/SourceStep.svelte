<script lang="ts">
  import { countOf } from '../../results/format';
  import type { HubSplit } from '../../suites/custom/hub';
  import { Attempt } from '../attempt.svelte';
  import DropZone from '../components/DropZone.svelte';
  import FilePicker from '../components/FilePicker.svelte';
  import Notice from '../components/Notice.svelte';
  import Segmented from '../components/Segmented.svelte';
  import { access } from '../live/access.svelte';
  import Step from '../setup/Step.svelte';
  import type { Draft } from './draft.svelte';

  let { draft }: { draft: Draft } = $props();

  const ORIGINS = { file: 'My file', hub: 'Hugging Face' };
  const EXAMPLE = 'question,A,B,C,answer\nWhat is the capital of Peru?,Quito,Lima,Bogotá,B';
  const reading = new Attempt();
  let origin = $state<keyof typeof ORIGINS>('file');
  let dataset = $state('');
  let splits = $state.raw<HubSplit[]>([]);
  let place = $state(0);

  function take([file]: Iterable<File>): void {
    if (file) void reading.run(() => draft.openFile(file));
  }

  function lookUp(event: SubmitEvent): void {
    event.preventDefault();
    [splits, place] = [[], 0];
    void reading.run(async () => void (splits = await draft.listSplits(dataset)));
  }
</script>

<Step number={1} title="Questions">
  <Segmented label="Where the questions come from" options={ORIGINS} bind:value={origin} />
  {#if origin === 'file'}
    <DropZone ondrop={({ files }) => take(files)}>
      <FilePicker label="Choose a file of questions" onpick={take} />
      <span class="muted">or drop it here: CSV, TSV, JSON, JSON lines or Parquet.</span>
    </DropZone>
    {#if !draft.table}
      <small>A row for each question, such as this. Without options, the model writes its answer.</small>
      <pre>{EXAMPLE}</pre>
    {/if}
  {:else if access.mirror}
    <Notice>
      A mirror is set, so nothing is asked of the Hub. Use one of the dataset’s files, or clear the mirror in Settings.
    </Notice>
  {:else}
    <form class="row" onsubmit={lookUp}>
      <label class="field">
        Dataset on the Hub
        <input required bind:value={dataset} autocapitalize="off" placeholder="owner/name, or its address" />
      </label>
      <button class="button" disabled={reading.busy}>Look it up</button>
    </form>
    {#if splits.length > 0}
      <div class="row">
        <label class="field">
          Subset and split
          <select bind:value={place}>
            {#each splits as { config, split }, index (index)}<option value={index}>{config} · {split}</option>{/each}
          </select>
        </label>
        <button
          class="button"
          disabled={reading.busy}
          onclick={() => reading.run(() => draft.openSplit(splits[place]))}
        >
          Download it
        </button>
      </div>
    {/if}
  {/if}
  {#if reading.error}<Notice tone="bad">{reading.error}</Notice>{/if}
  {#if reading.busy}
    <p class="muted" role="status">Reading…</p>
  {:else if draft.table}
    {const { name, rows, columns } = $derived(draft.table)}
    <p role="status"><strong>{name}</strong> has {countOf(rows, 'row')} and {countOf(columns.length, 'column')}.</p>
  {/if}
</Step>

<style>
  .row {
    align-items: end;
  }

  .field {
    flex: 0 1 26rem;
  }
</style>
