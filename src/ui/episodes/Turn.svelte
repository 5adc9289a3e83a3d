<!-- @component One step of an episode: what was thought and done, and what came of it. -->
<script lang="ts">
  import type { Sample } from '../../core/sample';

  let { turn }: { turn: NonNullable<Sample['transcript']>[number] } = $props();
</script>

<div class="stack tight">
  {#if turn.thought}<p class="muted"><span class="eyebrow">Thought</span> {turn.thought}</p>{/if}
  {#if turn.action !== undefined}
    <p><span class="eyebrow">Action</span> <code>{turn.action || '(nothing)'}</code></p>
  {/if}
  <p class="observation">{turn.observation.trim().replaceAll(' [SEP] ', '\n')}</p>
</div>

<style>
  p {
    overflow-wrap: anywhere;
    white-space: pre-line;
  }

  code {
    font-weight: 600;
  }

  .observation {
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
