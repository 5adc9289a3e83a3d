<!-- @component Why a task was left out. A reason that lists every source tried is folded after its first sentence. -->
<script lang="ts">
  let { title, reason }: { title: string; reason: string } = $props();

  const LONGEST_UNFOLDED = 320;
  const foldAt = $derived(reason.length > LONGEST_UNFOLDED ? reason.indexOf('. ') + 1 : 0);
</script>

<p><strong>{title} could not run.</strong> {foldAt ? reason.slice(0, foldAt) : reason}</p>
{#if foldAt}
  <details>
    <summary>What was tried</summary>
    <p class="small">{reason.slice(foldAt)}</p>
  </details>
{/if}
