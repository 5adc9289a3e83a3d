<script lang="ts">
  import { onDestroy } from 'svelte';
  import ColumnsStep from './ColumnsStep.svelte';
  import { Draft } from './draft.svelte';
  import Preview from './Preview.svelte';
  import PromptStep from './PromptStep.svelte';
  import SavedSets from './SavedSets.svelte';
  import SourceStep from './SourceStep.svelte';

  const draft = new Draft();
  onDestroy(() => draft.close());
</script>

<div class="stack tight">
  <h1>Your own questions</h1>
  <p class="lead">Make a benchmark of a spreadsheet or a dataset. Nothing is uploaded.</p>
</div>
<SourceStep {draft} />
{#if draft.table}
  <div class="columns" style:--column="24rem">
    <div class="stack">
      <ColumnsStep {draft} names={draft.table.columns} />
      <PromptStep {draft} />
    </div>
    <Preview {draft} rows={draft.table.rows} />
  </div>
{/if}
<SavedSets />

<style>
  .columns {
    align-items: start;
  }
</style>
