<!-- @component What this browser keeps besides runs, each with a way to delete it. -->
<script lang="ts">
  import { deleteCachedFiles, listCachedFiles, type CachedGroup } from '../../files';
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

  const REASSURANCE = 'Your runs stay, and what a new one needs is fetched again.';
  const attempt = new Attempt();
  let shelves = $state.raw<Record<string, Kept[]>>({});
  let space = $state.raw<{ usage?: number; quota?: number }>();

  function keptFiles({ name, sizeBytes, files }: CachedGroup): Kept {
    return {
      name,
      detail: `${formatBytes(sizeBytes)}${files.some(({ sha256 }) => !sha256) ? ', unfinished' : ''}`,
      remove: () => deleteCachedFiles(files.map(({ key }) => key)),
    };
  }

  function remove(entries: Kept[]): void {
    void attempt.run(() => Promise.all(entries.map((entry) => entry.remove())).then(refresh));
  }

  async function refresh(): Promise<void> {
    const [groups, benchmarks] = await Promise.all([listCachedFiles(), listBenchmarks()]);
    shelves = {
      Models: groups.filter(({ kind }) => kind === 'model').map(keptFiles),
      'Benchmark files': groups.filter(({ kind }) => kind === 'data').map(keptFiles),
      'Questions ready to run': benchmarks.map(({ key, title, rows }) => ({
        name: title,
        detail: countOf(rows, 'item'),
        remove: () => deleteBenchmark(key),
      })),
    };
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
  {#each Object.entries(shelves).filter(([, entries]) => entries.length > 0) as [shelf, entries] (shelf)}
    <details open={shelf === 'Models'}>
      <summary>{shelf} ({entries.length})</summary>
      <ul class="plain-list">
        {#each entries as entry (entry)}
          <li>
            <span>{entry.name} <small>{entry.detail}</small></span>
            <ConfirmButton
              label="Delete"
              question="Delete {entry.name}? {REASSURANCE}"
              onconfirm={() => remove([entry])}
            />
          </li>
        {/each}
      </ul>
      {#if entries.length > 1}
        <ConfirmButton
          label="Delete all"
          question="Delete all {shelf.toLowerCase()}? {REASSURANCE}"
          onconfirm={() => remove(entries)}
        />
      {/if}
    </details>
  {/each}
</section>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    padding-block: var(--space-1);
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
</style>
