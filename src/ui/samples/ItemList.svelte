<!-- @component Items as lines that open to show more. Only those on screen are drawn. -->
<script lang="ts" generics="Item extends Entry">
  import type { Snippet } from 'svelte';
  import { SvelteSet } from 'svelte/reactivity';
  import { WindowVirtualizer } from 'virtua/svelte';
  import { formatSubject } from '../format';
  import type { Entry } from './browser.svelte';
  import { questionOf } from './reading';

  interface Props {
    entries: Item[];
    titleOf: (task: string) => string;
    badges: Snippet<[Item]>;
    body: Snippet<[Item]>;
  }

  let { entries, titleOf, badges, body }: Props = $props();
  const opened = new SvelteSet<string>();

  function toggle(key: string): void {
    if (!opened.delete(key)) opened.add(key);
  }

  function placeOf({ task, sample: { subject, id } }: Entry): string {
    return [titleOf(task), subject && formatSubject(subject), `item ${id}`].filter(Boolean).join(' · ');
  }
</script>

<WindowVirtualizer data={entries} getKey={({ key }) => key} itemSize={74}>
  {#snippet children(entry)}
    <div class="sample">
      <button aria-expanded={opened.has(entry.key)} onclick={() => toggle(entry.key)}>
        <span class="question">{questionOf(entry.sample) || 'The text of this item is not in the result.'}</span>
        <span class="row">{@render badges(entry)}<small>{placeOf(entry)}</small></span>
      </button>
      {#if opened.has(entry.key)}<div class="body stack">{@render body(entry)}</div>{/if}
    </div>
  {/snippet}
</WindowVirtualizer>

<style>
  .sample {
    border-top: 1px solid var(--line);
  }

  button {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    width: 100%;
    padding: var(--space-3) var(--space-6) var(--space-3) var(--space-2);
    border: 0;
    background: none;
    text-align: left;
    outline-offset: -2px;
    cursor: pointer;

    &:hover {
      background: color-mix(in srgb, var(--sunken) 50%, transparent);
    }

    &::after {
      content: '';
      position: absolute;
      inset: 1.1rem 1rem auto auto;
      padding: 0.2rem;
      border: solid var(--muted);
      border-width: 0 2px 2px 0;
      rotate: 45deg;
    }

    &[aria-expanded='true']::after {
      rotate: 225deg;
    }
  }

  .question {
    overflow: hidden;
    font-weight: 500;
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    overflow-wrap: anywhere;
  }

  .body {
    padding: var(--space-2) var(--space-2) var(--space-5);
  }
</style>
