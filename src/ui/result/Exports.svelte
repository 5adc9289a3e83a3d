<script lang="ts">
  import { EXPORT_FORMATS, type ExportFormat } from '../../results/export';
  import type { RunRecord } from '../../store';
  import { Attempt } from '../attempt.svelte';
  import Notice from '../components/Notice.svelte';
  import { download } from '../download';
  import { exportRun } from '../results-worker';
  import ShareButton from '../shared/ShareButton.svelte';

  let { run }: { run: RunRecord } = $props();

  const OTHER_FORMATS = (Object.keys(EXPORT_FORMATS) as ExportFormat[]).filter((format) => format !== 'json');
  const menuId = $props.id();
  const saving = new Attempt();

  function save(format: ExportFormat): void {
    void saving.run(async () => download(await exportRun(run.id, format)));
  }
</script>

<div class="row">
  <ShareButton shareable={{ runIds: [run.id] }} />
  <button class="button" onclick={() => save('json')}>Download JSON</button>
  <button class="button opener" popovertarget={menuId}>Other formats</button>
  <div class="card menu" id={menuId} popover>
    {#each OTHER_FORMATS as format (format)}
      <button class="button quiet" popovertarget={menuId} popovertargetaction="hide" onclick={() => save(format)}>
        {EXPORT_FORMATS[format].label}
      </button>
    {/each}
  </div>
  {#if saving.busy}<small role="status">Writing the file…</small>{/if}
</div>
{#if saving.error}<div class="error"><Notice tone="bad">{saving.error}</Notice></div>{/if}

<style>
  .opener {
    anchor-name: --formats;
  }

  .menu {
    padding: var(--space-2);
    border-color: var(--line-strong);
    box-shadow: 0 0.5rem 2rem rgb(0 0 0 / 18%);
  }

  /* Elsewhere it opens in the middle of the screen. */
  @supports (position-area: bottom) {
    .menu {
      position-anchor: --formats;
      position-area: bottom span-left;
      inset: auto;
      margin: var(--space-1) 0;
    }
  }

  .menu button {
    display: flex;
    justify-content: start;
    width: 100%;
    min-height: 2.25rem;
  }

  .error {
    width: 100%;
  }
</style>
