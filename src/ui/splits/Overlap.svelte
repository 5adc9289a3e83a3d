<script lang="ts">
  import { toJsonLines } from '../../benchmarks/evosteer/ranking';
  import { countOf, formatCount } from '../../results/format';
  import { SUITES } from '../../suites';
  import { GPQA_FILE } from '../../suites/evosteer/gpqa';
  import { describeMatch, describeOverlap, type Overlap } from '../../suites/evosteer/splits/report';
  import Badge from '../components/Badge.svelte';
  import DropZone from '../components/DropZone.svelte';
  import FilePicker from '../components/FilePicker.svelte';
  import Notice from '../components/Notice.svelte';
  import { download } from '../download';
  import SuppliedFile from '../live/SuppliedFile.svelte';
  import { Job } from './job';

  const MOST_LISTED = 100;
  const job = new Job();
  let suiteId = $state('evosteer');
  let file = $state.raw<File>();
  let overlap = $state.raw<Overlap>();

  function check([picked]: Iterable<File | undefined>): void {
    if (!picked) return;
    file = picked;
    overlap = undefined;
    void job.start(async (splits, files) => {
      overlap = await splits.findOverlap(files, picked, [suiteId]);
    });
  }

  function save({ hits }: Overlap): void {
    download(new File([toJsonLines(hits)], 'overlap.jsonl'));
  }
</script>

<section class="card stack" aria-label="Overlap">
  <div class="row spread">
    <h2>Your training file</h2>
    <select aria-label="Test sets to look for" bind:value={suiteId} onchange={() => check([file])}>
      {#each SUITES as { id, title } (id)}<option value={id}>{title}</option>{/each}
    </select>
  </div>
  <DropZone ondrop={({ files }) => check(files)}>
    <FilePicker label="Choose a training file" onpick={check} />
    <span class="muted">or drop it here: JSON lines, text, CSV, JSON or Parquet, with any columns.</span>
  </DropZone>
  <p role="status">
    {#if job.busy}Reading the test sets and {file?.name}…{:else if overlap}<strong>
        {describeOverlap(overlap)}
      </strong>{/if}
  </p>
  {#if job.error}<Notice tone="bad">{job.error}</Notice>{/if}
  {#if overlap}
    {const found = $derived(overlap)}
    {#if found.unchecked.length > 0}
      <Notice tone="warn">
        <details>
          <summary>Not checked: {found.unchecked.map(({ set }) => set).join(', ')}</summary>
          <div class="stack tight">
            {#each found.unchecked as { reason }, index (index)}<p>{reason}</p>{/each}
            {#if suiteId === 'evosteer'}<SuppliedFile file={GPQA_FILE} title="GPQA" />{/if}
            <div class="row"><button class="button" onclick={() => check([file])}>Check again</button></div>
          </div>
        </details>
      </Notice>
    {/if}
    {#if found.hits.length > 0}
      <ul class="plain-list stack tight" aria-label="Hits">
        {#each found.hits.slice(0, MOST_LISTED) as hit, index (index)}
          <li>
            <div class="row">
              <strong>Row {formatCount(hit.row)}</strong>
              <Badge tone={hit.share === 1 ? 'bad' : 'warn'}>{describeMatch(hit)}</Badge>
              <small>{hit.set} · item {hit.id}</small>
            </div>
            <p>{hit.question ?? 'Its text may not be passed on.'}</p>
          </li>
        {/each}
      </ul>
      <div class="row">
        <button class="button" onclick={() => save(found)}>Download {countOf(found.hits.length, 'hit')}</button>
        {#if found.hits.length > MOST_LISTED}<small>The first {MOST_LISTED} are listed.</small>{/if}
      </div>
    {/if}
  {/if}
</section>

<style>
  [role='status']:empty {
    position: absolute;
  }

  li {
    padding-top: var(--space-2);
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  li p {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
