<!-- @component Lets a wide table scroll by itself, by keyboard too, so that the page never does. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div role="group" aria-label={label} tabindex="0">{@render children()}</div>

<style>
  div {
    position: relative;
    overflow-x: auto;
  }
</style>
