<!-- @component Shows what a promise gives, or why it failed. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import { messageOf } from '../../core/errors';
  import Notice from './Notice.svelte';

  interface Props {
    promise: Promise<Value>;
    waiting?: string;
    children: Snippet<[Value]>;
  }

  let { promise, waiting = 'Reading…', children }: Props = $props();
</script>

{#await promise}
  <p class="muted" role="status">{waiting}</p>
{:then value}
  {@render children(value)}
{:catch thrown}
  <Notice tone="bad">{messageOf(thrown)}</Notice>
{/await}

<style>
  /* A quick answer should not flash a message. */
  p {
    animation: appear 0.3s step-end;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
