<!-- @component The qualifiers that go wherever a score does. -->
<script lang="ts">
  import Badge from '../components/Badge.svelte';

  let { labels }: { labels: readonly string[] } = $props();
  const MOST_SHOWN = 2;
</script>

{#snippet badges()}
  <div class="row">
    {#each labels as label, index (index)}<Badge tone="warn">{label}</Badge>{/each}
  </div>
{/snippet}

{#if labels.length > MOST_SHOWN}
  <details>
    <summary><Badge tone="warn">{labels.length} caveats</Badge></summary>
    {@render badges()}
  </details>
{:else if labels.length > 0}
  {@render badges()}
{/if}
