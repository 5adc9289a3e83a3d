<script lang="ts">
  import type { ModelChoice } from '../../core/recipe';
  import { CATALOGUE, choiceOf, listCheckpoints, type Checkpoint, type Folder } from '../../files';
  import { formatCount } from '../../results/format';
  import Segmented from '../components/Segmented.svelte';
  import { formatBytes } from '../format';
  import FolderPicker from '../live/FolderPicker.svelte';
  import Borrowed from './Borrowed.svelte';
  import HubPicker from './HubPicker.svelte';
  import ModelRow from './ModelRow.svelte';
  import { plan } from './plan.svelte';
  import Step from './Step.svelte';

  /** `pair`: for a race, which always takes two. */
  let { pair = false }: { pair?: boolean } = $props();

  const ORIGINS = { catalogue: 'Suggested', hub: 'Hugging Face', folder: 'My folder' };
  let origin = $state<keyof typeof ORIGINS>('catalogue');
  let checkpoints = $state.raw<Checkpoint[]>([]);

  const folderChoice = ({ folder }: Checkpoint): ModelChoice => ({ source: { kind: 'folder', id: folder.name } });

  function takeFolder(folder: Folder): void {
    checkpoints = listCheckpoints(folder);
    plan.choose(...checkpoints.slice(-1).map(folderChoice));
  }

  function queueCheckpoints(): void {
    plan.choose(...checkpoints.map(folderChoice));
    plan.queueing = true;
  }

  function toggle(choice: ModelChoice): void {
    const { id } = choice.source;
    if (plan.has(id)) plan.models = plan.models.filter(({ source }) => source.id !== id);
    else plan.choose(choice);
  }

  function setQueueing(queueing: boolean): void {
    plan.queueing = queueing;
    if (!queueing) plan.models = plan.models.slice(0, 1);
  }
</script>

{#snippet tile(choice: ModelChoice, title: string, lines: string[] = [])}
  <label class="tile">
    <input
      type={plan.queueing ? 'checkbox' : 'radio'}
      name="model"
      checked={plan.has(choice.source.id)}
      onchange={() => toggle(choice)}
    />
    <span>
      <strong>{title}</strong>
      {#each lines as line (line)}<small>{line}</small>{/each}
    </span>
  </label>
{/snippet}

<Step number={1} title={pair ? 'Two models' : 'Model'}>
  <div class="row spread">
    <Segmented label="Where the model comes from" options={ORIGINS} bind:value={origin} />
    {#if !pair}
      <label class="check">
        <input type="checkbox" bind:checked={() => plan.queueing, setQueueing} />Queue several
      </label>
    {/if}
  </div>

  {#if origin === 'catalogue'}
    <fieldset class="columns tiles" aria-label="Suggested models">
      {#each CATALOGUE as model (model.id)}
        {@render tile(choiceOf(model), model.title, [
          model.summary,
          `${formatBytes(model.downloadBytes)} · ${model.licence}`,
        ])}
      {/each}
    </fieldset>
  {:else if origin === 'hub'}
    <HubPicker label="Model on the Hub" onpick={(source) => plan.choose({ source })} />
  {:else}
    <FolderPicker label="Choose a model folder" onpick={takeFolder} />
    <small>safetensors or ONNX, a LoRA adapter, or a Trainer’s output folder with its checkpoints.</small>
    {#if checkpoints.length > 1}
      <fieldset class="columns tiles" aria-label="Checkpoints" style:--column="9rem">
        {#each checkpoints as checkpoint (checkpoint.folder.name)}
          {const { step } = $derived(checkpoint)}
          {@render tile(folderChoice(checkpoint), step === undefined ? 'Final model' : `Step ${formatCount(step)}`)}
        {/each}
      </fieldset>
      <div><button class="button" onclick={queueCheckpoints}>Queue all {checkpoints.length}</button></div>
    {/if}
  {/if}

  <ol class="plain-list" aria-label="Chosen models">
    {#each plan.models as model (model)}<ModelRow {model} />{/each}
  </ol>
  <Borrowed />
</Step>

<style>
  .tiles {
    --column: 17rem;
    --gap: var(--space-2);
  }

  .tile small {
    display: block;
  }
</style>
