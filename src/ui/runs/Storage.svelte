<!-- @component What this browser keeps besides runs, each with a way to delete it. -->
<script lang="ts">
  import { deleteCachedFiles, listCachedFiles } from '../../files';
  import { countOf } from '../../results/format';
  import { deleteBenchmark, listBenchmarks } from '../../store';
  import { Attempt } from '../attempt.svelte';
  import ConfirmButton from '../components/ConfirmButton.svelte';
  import Notice from '../components/Notice.svelte';
  import ProgressBar from '../components/ProgressBar.svelte';
  import { formatBytes } from '../format';

  interface Kept {
    name: string;
    detail: string;
    remove(): Promise<void>;
  }

  const KINDS = { model: 'Model', data: 'Benchmark files' };
  const attempt = new Attempt();
  let kept = $state.raw<Kept[]>([]);
  let space = $state.raw<StorageEstimate>();

  async function refresh(): Promise<void> {
    const files = (await listCachedFiles()).map(({ name, kind, sizeBytes, files }) => ({
      name,
      detail: `${KINDS[kind]} · ${formatBytes(sizeBytes)}${files.some(({ sha256 }) => !sha256) ? ' · unfinished' : ''}`,
      remove: () => deleteCachedFiles(files.map(({ key }) => key)),
    }));
    const benchmarks = (await listBenchmarks()).map(({ key, title, rows }) => ({
      name: title,
      detail: `Questions, ready to run · ${countOf(rows, 'item')}`,
      remove: () => deleteBenchmark(key),
    }));
    kept = [...files, ...benchmarks];
    space = await navigator.storage?.estimate();
  }

  void attempt.run(refresh);
</script>

<section class="card stack">
  <h2>Storage</h2>
  {#if space?.quota}
    {const usage = $derived(space.usage ?? 0)}
    <div class="stack tight">
      <p class="muted">
        {formatBytes(usage)} used, runs included, of the {formatBytes(space.quota)} that this browser allows.
      </p>
      <ProgressBar label="Storage used" share={usage / space.quota} />
    </div>
  {/if}
  {#if attempt.error}<Notice tone="bad">{attempt.error}</Notice>{/if}
  <ul class="plain-list stack tight">
    {#each kept as entry (entry)}
      <li>
        <div>
          {entry.name}
          <p class="small">{entry.detail}</p>
        </div>
        <ConfirmButton
          label="Delete"
          question="Delete {entry.name}? Your runs stay, and it is fetched again when one needs it."
          onconfirm={() => attempt.run(() => entry.remove().then(refresh))}
        />
      </li>
    {:else}
      <li class="muted">No models or questions are kept.</li>
    {/each}
  </ul>
</section>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    overflow-wrap: anywhere;
  }
</style>
