<script lang="ts">
  import type { Snippet } from 'svelte';

  let { number, title, children }: { number: number; title: string; children: Snippet } = $props();
</script>

<section class="card stack">
  <h2><span aria-hidden="true">{number}</span>{title}</h2>
  {@render children()}
</section>

<style>
  h2 {
    display: flex;
    align-items: center;
    gap: var(--space-3);
  }

  span {
    width: 1.625rem;
    border-radius: 50%;
    background: var(--ink);
    color: var(--surface);
    font: 600 0.8125rem/1.625rem var(--font-code);
    text-align: center;
  }
</style>
