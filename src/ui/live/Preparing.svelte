<!-- @component The steps before the first item is scored. -->
<script lang="ts">
  import ProgressBar from '../components/ProgressBar.svelte';
  import { formatBytes } from '../format';
  import type { RunView } from './run-view.svelte';

  let { view }: { view: RunView } = $props();

  const STAGES = {
    downloading: ['Getting the model', 'Downloads are kept, so the next run starts sooner.'],
    building: ['Loading the model', 'Its weights are going into memory.'],
    checking: ['Checking the model', 'A short text is scored in two ways, which have to agree on this device.'],
    'reading-data': ['Getting the questions', 'Downloads are kept, so the next run starts sooner.'],
    scoring: ['Scoring the first items', 'The score appears as soon as they are done.'],
  };
  const [title, hint] = $derived(STAGES[view.stage]);
  const download = $derived(['downloading', 'reading-data'].includes(view.stage) ? view.download : undefined);
</script>

<section class="card stack tight">
  <h2 aria-live="polite">{title}</h2>
  <p class="muted">{hint}</p>
  <ProgressBar label={title} share={download?.totalBytes ? download.loadedBytes / download.totalBytes : undefined} />
  {#if download}
    <p class="row spread">
      <strong>
        {formatBytes(download.loadedBytes)}{download.totalBytes ? ` of ${formatBytes(download.totalBytes)}` : ''}
      </strong>
      <code>{download.name}</code>
    </p>
  {/if}
</section>
