<script lang="ts">
  import Step from '../setup/Step.svelte';
  import type { Draft } from './draft.svelte';

  let { draft }: { draft: Draft } = $props();

  const { template } = $derived(draft.setup);
  const canList = $derived(draft.kind === 'choice' && !template.includes('{choices}'));

  function listOptions(): void {
    draft.editedTemplate = template.replace(/\{question\}|$/, '$&\n{choices}');
  }
</script>

<Step number={3} title="Prompt">
  <label class="field">
    Template
    <textarea rows="5" spellcheck="false" bind:value={() => template, (text) => (draft.editedTemplate = text)}
    ></textarea>
  </label>
  <small>
    Any column’s name in braces stands for its text.
    {#if draft.kind === 'choice'}
      <code>{'{choices}'}</code> lists the options, and then their letters are scored. Very small models do better without.
    {/if}
  </small>
  {#if canList || draft.editedTemplate !== undefined}
    <div class="row">
      {#if canList}<button class="button" onclick={listOptions}>List the options</button>{/if}
      {#if draft.editedTemplate !== undefined}
        <button class="button quiet" onclick={() => (draft.editedTemplate = undefined)}>Reset the template</button>
      {/if}
    </div>
  {/if}
</Step>

<style>
  textarea {
    padding: var(--space-3);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    font: 400 1rem/1.4 var(--font-code);
    resize: vertical;
  }
</style>
