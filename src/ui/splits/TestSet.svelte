<script lang="ts">
  import type { Kind } from '../../benchmarks/evosteer/published';
  import { toJsonLines } from '../../benchmarks/evosteer/ranking';
  import { taskOf } from '../../suites/evosteer';
  import { takesFile, type SetCheck } from '../../suites/evosteer/splits/test-sets';
  import Badge from '../components/Badge.svelte';
  import FilePicker from '../components/FilePicker.svelte';
  import { download } from '../download';
  import { Job } from './job';

  let { kind }: { kind: Kind } = $props();

  const BADGES = {
    same: { tone: 'good', label: 'Same' },
    differs: { tone: 'bad', label: 'Differs' },
    unavailable: { tone: 'warn', label: 'Not checked' },
  } as const;

  const job = new Job();
  const { title, benchmark } = $derived(taskOf(kind));
  let check = $state.raw<SetCheck>();

  function rebuild(own: File[] = []): void {
    check = undefined;
    void job.start(async (splits, files) => {
      check = await splits.checkSet(files, kind, own);
    });
  }
</script>

<li class="stack tight" aria-label={title}>
  <div class="row spread">
    <span><strong>{title}</strong> <small>{benchmark.split}</small></span>
    <div class="row">
      {#if check?.rows}
        {const rows = $derived(check.rows)}
        <button class="button quiet" onclick={() => download(new File([toJsonLines(rows)], `${kind}.jsonl`))}>
          Download
        </button>
      {/if}
      {#if takesFile(kind)}<FilePicker label="From my file" multiple={kind === 'math_hard'} onpick={rebuild} />{/if}
      <button class="button" disabled={job.busy} onclick={() => rebuild()}>{job.busy ? 'Working…' : 'Rebuild'}</button>
    </div>
  </div>
  <p role="status">
    {#if check}<Badge tone={BADGES[check.status].tone}>{BADGES[check.status].label}</Badge>
      {check.finding}{/if}{job.error}
  </p>
</li>

<style>
  li {
    padding-block: var(--space-2);
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }

  p:empty {
    position: absolute;
  }
</style>
