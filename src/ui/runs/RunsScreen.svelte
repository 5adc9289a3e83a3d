<script lang="ts">
  import { countOf } from '../../results/format';
  import { deleteRun, listRuns, type RunRecord } from '../../store';
  import { Attempt } from '../attempt.svelte';
  import ConfirmButton from '../components/ConfirmButton.svelte';
  import DropZone from '../components/DropZone.svelte';
  import FilePicker from '../components/FilePicker.svelte';
  import Notice from '../components/Notice.svelte';
  import { importRuns } from '../results-worker';
  import { goTo, hrefOf } from '../router.svelte';
  import RunTable from './RunTable.svelte';
  import Storage from './Storage.svelte';
  import Training from './Training.svelte';

  const attempt = new Attempt();
  let runs = $state.raw<RunRecord[]>();
  let selected = $state<string[]>([]);

  const oldestFirst = $derived(
    (runs ?? [])
      .map(({ id }) => id)
      .filter((id) => selected.includes(id))
      .reverse(),
  );

  function change(work: () => Promise<unknown>): void {
    void attempt.run(async () => {
      await work().finally(async () => (runs = await listRuns()));
    });
  }

  function importFiles(files: File[]): void {
    change(() => importRuns(files));
  }

  async function deleteSelected(): Promise<void> {
    await Promise.all(selected.map(deleteRun));
    selected = [];
  }

  change(async () => {});
</script>

<div class="stack tight">
  <h1>Your runs</h1>
  <p class="lead">They live in this browser only. Download those that you need to keep.</p>
  <p><a href={hrefOf('compute')}>Plot score against compute</a></p>
</div>

{#if runs}
  <section class="card stack" aria-label="Runs">
    {#if runs.length > 0}
      <div class="row">
        <button class="button" disabled={selected.length !== 2} onclick={() => goTo('compare', ...oldestFirst)}>
          Compare two
        </button>
        {#if selected.length > 0}
          <ConfirmButton
            label="Delete {countOf(selected.length, 'run')}"
            question="Delete {countOf(selected.length, 'run')}, with every sample? This cannot be undone."
            onconfirm={() => change(deleteSelected)}
          />
        {:else}
          <small>Tick runs to compare or delete them.</small>
        {/if}
      </div>
      <RunTable {runs} bind:selected />
    {:else}
      <p>No runs yet. <a href={hrefOf('new')}>Start one</a>, or import a result that was made elsewhere.</p>
    {/if}
    <DropZone ondrop={({ files }) => importFiles([...files])}>
      <FilePicker label="Import results" accept=".json,.jsonl" multiple onpick={importFiles} />
      <span class="muted" role="status">
        {attempt.busy ? 'Working…' : 'or drop them here: our JSON files, or lm-eval’s samples'}
      </span>
    </DropZone>
    {#if attempt.error}<Notice tone="bad">{attempt.error}</Notice>{/if}
  </section>
  <Training {runs} />
  <Storage />
{/if}
