<script lang="ts">
  import { ANSWER_FORMS } from '../../suites/custom/gold';
  import Segmented from '../components/Segmented.svelte';
  import Step from '../setup/Step.svelte';
  import { KINDS, type Draft } from './draft.svelte';

  let { draft, names }: { draft: Draft; names: string[] } = $props();

  const ROLES = { question: 'Question', answer: 'Right answer' } as const;
  const { columns } = $derived(draft);
  const candidates = $derived(names.filter((name) => name !== columns.question && name !== columns.answer));

  function assign(role: keyof typeof ROLES, name: string): void {
    columns[role] = name;
    columns.options = columns.options.filter((option) => option !== name);
  }

  /** Options keep the file's order, whatever order they are ticked in. */
  function tick(name: string, ticked: boolean): void {
    columns.options = names.filter((each) => (each === name ? ticked : columns.options.includes(each)));
  }
</script>

{#snippet nameOptions()}
  {#each names as name (name)}<option value={name}>{name}</option>{/each}
{/snippet}

<Step number={2} title="Columns">
  <Segmented label="Kind of question" options={KINDS} bind:value={draft.kind} />
  <div class="columns" style:--column="11rem">
    {#each Object.keys(ROLES) as (keyof typeof ROLES)[] as role (role)}
      <label class="field">
        {ROLES[role]}
        <select bind:value={() => columns[role], (name) => assign(role, name)}>
          <option value="" disabled>Choose a column</option>
          {@render nameOptions()}
        </select>
      </label>
    {/each}
    <label class="field">
      Subject
      <select bind:value={() => columns.subject ?? '', (name) => (columns.subject = name || undefined)}>
        <option value="">None</option>
        {@render nameOptions()}
      </select>
    </label>
    {#if draft.kind === 'choice'}
      <label class="field">
        Answers are written as
        <select bind:value={() => draft.answerForm ?? '', (form) => (draft.answerForm = form || undefined)}>
          <option value="">whatever fits</option>
          {#each Object.entries(ANSWER_FORMS) as [form, { label }] (form)}<option value={form}>{label}</option>{/each}
        </select>
      </label>
    {/if}
  </div>
  {#if draft.kind === 'choice'}
    <fieldset>
      <legend>Options <small>A column for each, or one that lists them all</small></legend>
      <div class="row">
        {#each candidates as name (name)}
          <label class="check">
            <input type="checkbox" bind:checked={() => columns.options.includes(name), (on) => tick(name, on)} />
            {name}
          </label>
        {/each}
      </div>
    </fieldset>
  {/if}
</Step>

<style>
  legend {
    padding: 0;
    font-weight: 550;
  }

  legend small {
    font-weight: 400;
  }

  fieldset .row {
    column-gap: var(--space-4);
    overflow-wrap: anywhere;
  }
</style>
