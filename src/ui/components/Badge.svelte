<script lang="ts">
  import type { Snippet } from 'svelte';

  let { tone = 'plain', children }: { tone?: 'plain' | 'good' | 'warn' | 'bad'; children: Snippet } = $props();
</script>

<span class="badge {tone}">{@render children()}</span>

<style>
  .badge {
    display: inline-block;
    padding: 0.1em 0.6em;
    border-radius: 0.8em;
    background: var(--sunken);
    color: var(--muted);
    font-size: 0.75rem;
    font-weight: 600;
  }

  .good {
    background: var(--good-soft);
    color: var(--good);
  }

  .warn {
    background: var(--warn-soft);
    color: var(--warn);
  }

  .bad {
    background: var(--bad-soft);
    color: var(--bad);
  }
</style>
