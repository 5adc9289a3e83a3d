<!-- @component An area that takes dropped files. Put a FilePicker inside, for those without a mouse. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { ondrop, children }: { ondrop: (dropped: DataTransfer) => void; children: Snippet } = $props();
  let hovering = $state(false);

  function hover(event: DragEvent): void {
    event.preventDefault();
    hovering = true;
  }

  function drop(event: DragEvent): void {
    event.preventDefault();
    hovering = false;
    if (event.dataTransfer) ondrop(event.dataTransfer);
  }
</script>

<div
  class={['row', { hovering }]}
  role="presentation"
  ondragover={hover}
  ondragleave={() => (hovering = false)}
  ondrop={drop}
>
  {@render children()}
</div>

<style>
  div {
    justify-content: center;
    gap: var(--space-2) var(--space-3);
    padding: var(--space-4);
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius);
    text-align: center;
  }

  .hovering {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
</style>
