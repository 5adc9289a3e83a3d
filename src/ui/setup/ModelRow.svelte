<!-- @component A chosen model: its precisions, what is left to download, and whether it fits this device. -->
<script lang="ts">
  import { getAbortSignal } from 'svelte';
  import type { Precision } from '../../files';
  import { formatCompact } from '../../results/format';
  import Notice from '../components/Notice.svelte';
  import { formatBytes } from '../format';
  import { access } from '../live/access.svelte';
  import type { ChosenModel } from './chosen-model.svelte';
  import { plan } from './plan.svelte';

  let { model }: { model: ChosenModel } = $props();

  const { source, description, precision, parameters, error } = $derived(model);
  const precisions = $derived(description?.precisions ?? []);
  const fits = (option: Precision): boolean => !plan.memoryFor(model, option)?.problem;
  const memory = $derived(precision && plan.memoryFor(model, precision));
  const fitting = $derived(precisions.filter(fits));
  const particulars = $derived([
    parameters && `${formatCompact(parameters)} parameters`,
    description?.base && `adapter on ${description.base}`,
    description?.licence,
    memory && `needs about ${formatBytes(memory.peakBytes)} of memory`,
    !description && !error && 'looking it up…',
  ]);

  $effect(() => {
    if (!access.mirrorKnown) return;
    void model.describe(plan.base, { ...access.hub, folders: access.folders }, getAbortSignal());
  });

  function nameOf({ dtype, downloadBytes }: Precision): string {
    return `${dtype === 'fp32' ? 'Exact (fp32)' : dtype}, ${formatBytes(downloadBytes)}`;
  }
</script>

<li class="stack tight">
  <div class="row spread">
    <div>
      <strong>{source.id}</strong>
      <p class="small">{particulars.filter(Boolean).join(' · ')}</p>
    </div>
    <div class="row">
      {#if precisions.length > 0}
        <select
          aria-label="Precision of {source.id}"
          bind:value={() => precision?.dtype, (dtype) => (model.dtype = dtype)}
        >
          {#each precisions as option (option.dtype)}
            <option value={option.dtype}>{nameOf(option)}{fits(option) ? '' : ' (too large)'}</option>
          {/each}
        </select>
      {/if}
      {#if plan.queueing}
        <button class="button quiet" onclick={() => (plan.models = plan.models.filter((other) => other !== model))}>
          Remove<span class="visually-hidden"> {source.id}</span>
        </button>
      {/if}
    </div>
  </div>
  {#if error}<Notice tone="bad">{error}</Notice>{/if}
  {#if memory?.problem}
    <Notice tone="warn">
      <p><strong>This will probably not fit.</strong> {memory.problem}</p>
      <div class="row">
        {#each fitting as option (option.dtype)}
          <button class="button" onclick={() => (model.dtype = option.dtype)}>Use {nameOf(option)}</button>
        {:else}
          None of its precisions fits. Choose a smaller model, or a 4-bit ONNX export of this one.
        {/each}
      </div>
    </Notice>
  {:else if precision && precision.dtype !== 'fp32'}
    <small>Smaller precisions change answers, so these scores will differ from the exact weights’.</small>
  {/if}
</li>

<style>
  li {
    padding-top: var(--space-3);
    border-top: 1px solid var(--line);
  }

  li:not(:last-child) {
    padding-bottom: var(--space-3);
  }
</style>
