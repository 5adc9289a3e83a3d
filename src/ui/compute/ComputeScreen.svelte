<script lang="ts" module>
  import type { ComputePoint } from '../../results/compute/point';

  const SOURCES = { runs: 'My runs', file: 'CSV file', paper: 'Example' };

  // Both outlast a visit to another screen.
  let chosenSource = $state<keyof typeof SOURCES>();
  let file = $state.raw<{ name: string; points: ComputePoint[] }>();
</script>

<script lang="ts">
  import { PAPER_CREDIT, PAPER_POINTS } from '../../results/compute/paper';
  import { countOf } from '../../results/format';
  import { listRuns } from '../../store';
  import { Attempt } from '../attempt.svelte';
  import Awaited from '../components/Awaited.svelte';
  import DropZone from '../components/DropZone.svelte';
  import FilePicker from '../components/FilePicker.svelte';
  import Notice from '../components/Notice.svelte';
  import Segmented from '../components/Segmented.svelte';
  import { hrefOf } from '../router.svelte';
  import Analysis from './Analysis.svelte';
  import { ledger } from './ledger.svelte';
  import RunCosts from './RunCosts.svelte';

  const reading = new Attempt();

  function open([picked]: Iterable<File>): void {
    if (!picked) return;
    void reading.run(async () => {
      const { readPoints } = await import('../../results/compute/import');
      file = { name: picked.name, points: await readPoints(picked) };
    });
  }
</script>

<header class="stack tight">
  <h1>Score against compute</h1>
  <p class="lead">Which training runs were worth what they cost, once choosing their data is paid for too?</p>
</header>

<Awaited promise={listRuns()}>
  {#snippet children(runs)}
    {const source = $derived(chosenSource ?? (runs.length > 0 ? 'runs' : 'paper'))}
    {const points = $derived({ runs: ledger.pointsOf(runs), file: file?.points ?? [], paper: PAPER_POINTS }[source])}

    <section class="stack">
      <Segmented label="Points from" options={SOURCES} bind:value={() => source, (chosen) => (chosenSource = chosen)} />
      {#if source === 'paper'}
        <small>{PAPER_CREDIT}</small>
      {:else if source === 'file'}
        <DropZone ondrop={({ files }) => open(files)}>
          <FilePicker label="Choose a CSV file" accept=".csv,.tsv,.txt" onpick={open} />
          <span>{file ? `Showing ${file.name}: ${countOf(file.points.length, 'point')}` : 'or drop one here'}</span>
        </DropZone>
        {#if reading.error}<Notice tone="bad">{reading.error}</Notice>{/if}
        <small>
          A row a point, with <code>score</code> (higher is better) and either <code>training_flops</code> or
          <code>model_size</code> and <code>training_tokens</code>. It may add <code>method</code>,
          <code>selection_flops</code>, <code>task</code>, <code>name</code>, <code>low</code> and <code>high</code>.
          Save the example as CSV for a template.
        </small>
      {:else if runs.length === 0}
        <p>
          This browser holds no runs yet. <a href={hrefOf('new')}>Score your checkpoints</a>, then give each a cost.
        </p>
      {:else}
        <div class="card stack tight">
          <small>
            Open a run and give it a training cost to plot it. Without FLOPs, training costs 6 × model size × tokens,
            and selection one forward pass, 2 × selector size × tokens.
          </small>
          {#each runs as run (run.id)}<RunCosts {run} />{/each}
        </div>
        {#if ledger.unsaved}
          <Notice tone="warn">
            This browser would not store the costs. Save them as CSV before you close the page.
          </Notice>
        {/if}
      {/if}
    </section>

    {#if points.length > 0}
      {#key source}<Analysis {points} />{/key}
    {/if}
  {/snippet}
</Awaited>
