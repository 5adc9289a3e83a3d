<!-- @component Opens a dialog with a link to a result, a comparison or a recipe. -->
<script lang="ts">
  import type { Shareable } from '../results-worker';
  import SharePanel from './SharePanel.svelte';

  let { shareable, label = 'Share' }: { shareable: Shareable; label?: string } = $props();

  let dialog: HTMLDialogElement;
  let open = $state(false);
  const title = $derived.by(() => {
    if ('recipe' in shareable) return 'Share this recipe';
    return shareable.runIds.length === 1 ? 'Share this result' : 'Share this comparison';
  });

  function show(): void {
    open = true;
    dialog.showModal();
  }
</script>

<button class="button" onclick={show}>{label}</button>
<dialog class="card" aria-label={title} bind:this={dialog} onclose={() => (open = false)}>
  <div class="stack">
    <form class="row spread" method="dialog">
      <h2>{title}</h2>
      <button class="button quiet">Close</button>
    </form>
    {#if open}<SharePanel {shareable} />{/if}
  </div>
</dialog>

<style>
  dialog {
    width: 42rem;
    max-width: 94vw;
    color: inherit;
  }

  dialog::backdrop {
    background: rgb(0 0 0 / 50%);
  }
</style>
