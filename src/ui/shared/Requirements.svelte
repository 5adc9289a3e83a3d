<!-- @component What a recipe needs of this device. Its children, which start the run, show only once that is known. -->
<script lang="ts">
  import { getAbortSignal, type Snippet } from 'svelte';
  import { hasRealGpu } from '../../core/adapter';
  import { UserError } from '../../core/errors';
  import type { Recipe } from '../../core/recipe';
  import { describeModel } from '../../files';
  import { estimateMemory } from '../../files/memory-estimate';
  import { resolveTasks } from '../../suites';
  import { isOwnTask } from '../../suites/custom/id';
  import Awaited from '../components/Awaited.svelte';
  import Notice from '../components/Notice.svelte';
  import { formatBytes } from '../format';
  import { access } from '../live/access.svelte';
  import FolderPicker from '../live/FolderPicker.svelte';
  import { library } from '../questions/library.svelte';
  import { router } from '../router.svelte';

  let { recipe, children: start }: { recipe: Recipe; children: Snippet } = $props();

  const { model } = $derived(recipe);
  const lacking = $derived([model.source, model.tokenizer, model.base].find((part) => part && access.lacks(part)));
  const needs = $derived(lacking ? undefined : measure());

  async function measure() {
    const signal = getAbortSignal();
    await access.ready;
    const described = await describeModel(model, access.inputs, { signal });
    const ownTasks = await library.tasks();
    if (recipe.tasks.some((id) => isOwnTask(id) && !ownTasks.some((task) => task.id === id))) {
      throw new UserError(
        'This ran on its author’s own questions, which no link holds. Ask for their file, add it under New run, and open the link again.',
      );
    }
    const precision = described.precisions.find(({ dtype }) => !model.dtype || dtype === model.dtype);
    if (!precision) throw new UserError(`${model.source.id} has no ${model.dtype} weights. Ask for a newer link.`);

    const costs = resolveTasks(recipe.tasks, ownTasks).map(({ cost }) => cost.readTokens + cost.writtenTokens);
    const memory = estimateMemory({
      config: described.config,
      dtype: precision.dtype,
      downloadBytes: precision.weightBytes,
      device: (await hasRealGpu()) ? 'webgpu' : 'wasm',
      itemTokens: Math.max(...costs),
    });
    return { ...precision, memory };
  }
</script>

{#if lacking}
  <p>Choose the folder <strong>{lacking.id}</strong>.</p>
  <FolderPicker label="Choose the model’s folder" />
{:else if needs}
  <Awaited promise={needs} waiting="Looking up the model’s size…">
    {#snippet children({ missingBytes, memory })}
      <Notice tone={memory.problem ? 'warn' : 'info'}>
        <p>
          <strong>
            {missingBytes > 0
              ? `The model is a download of ${formatBytes(missingBytes)}.`
              : 'The model is here already.'}
          </strong>
          It needs about {formatBytes(memory.peakBytes)} of memory. A first run also fetches the benchmarks’ files, and 15
          to 45 MB of runtime.
        </p>
        {#if memory.problem}<p><strong>This will probably not fit.</strong> {memory.problem}</p>{/if}
      </Notice>
      {#if router.running}<p class="muted">Another run is going on.</p>{/if}
      <div class="row">{@render start()}</div>
    {/snippet}
  </Awaited>
{/if}
