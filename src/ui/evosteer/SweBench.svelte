<!-- @component Takes a run's patches to SWE-bench's harness, and its report back. -->
<script lang="ts">
  import { applyReport, HARNESS_COMMAND, readReport, SWE_BENCH, toPredictions } from '../../results/swe-bench';
  import { readResult, saveResult, type RunRecord } from '../../store';
  import { Attempt } from '../attempt.svelte';
  import DropZone from '../components/DropZone.svelte';
  import FilePicker from '../components/FilePicker.svelte';
  import Notice from '../components/Notice.svelte';
  import { download } from '../download';
  import { goTo } from '../router.svelte';

  let { run }: { run: RunRecord } = $props();

  const attempt = new Attempt();
  const task = $derived(run.summary.tasks[SWE_BENCH]);

  async function exportPredictions(): Promise<void> {
    download(new File([toPredictions(await readResult(run.id))], 'predictions.jsonl'));
  }

  function importReport([file]: Iterable<File>): void {
    if (!file) return;
    void attempt.run(async () => {
      const { result } = applyReport(await readResult(run.id), await readReport(file));
      goTo('result', (await saveResult(result)).id);
    });
  }
</script>

{#if task}
  <section class="card stack" aria-label="SWE-bench harness">
    <h2>{task.outcomes.pending > 0 ? 'SWE-bench is awaiting the harness' : 'SWE-bench has its report'}</h2>
    <p>Patches are tested in Docker, which a browser does not have. Download them, and run the official harness:</p>
    <pre>{HARNESS_COMMAND}</pre>
    <div class="row">
      <button class="button" disabled={attempt.busy} onclick={() => attempt.run(exportPredictions)}>
        Download predictions
      </button>
    </div>
    <DropZone ondrop={({ files }) => importReport(files)}>
      <FilePicker label="Import the harness's report" accept=".json" onpick={importReport} />
      <span class="muted">or drop it here. The graded result is kept as a new run.</span>
    </DropZone>
    {#if attempt.error}<Notice tone="bad">{attempt.error}</Notice>{/if}
  </section>
{/if}
