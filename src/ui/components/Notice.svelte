<script lang="ts">
  import type { Snippet } from 'svelte';

  let { tone = 'info', children }: { tone?: 'info' | 'warn' | 'bad'; children: Snippet } = $props();
</script>

<div class="notice stack tight {tone}" role={tone === 'bad' ? 'alert' : undefined}>{@render children()}</div>

<style>
  .notice {
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--accent-soft);
    overflow-wrap: anywhere;
  }

  .warn {
    background: var(--warn-soft);
  }

  .bad {
    background: var(--bad-soft);
  }
</style>
