<!-- @component What a chosen model may lack: a tokenizer, an adapter's base model, or leave to download it. -->
<script lang="ts">
  import type { ModelSource } from '../../core/recipe';
  import { findFolder } from '../../files/folder';
  import { access } from '../live/access.svelte';
  import FolderPicker from '../live/FolderPicker.svelte';
  import HubPicker from './HubPicker.svelte';
  import { plan } from './plan.svelte';

  const lacksTokenizer = $derived(plan.models.some(({ description }) => description?.hasTokenizer === false));
  const hasAdapter = $derived(
    plan.models.some(
      ({ source, description }) =>
        description?.base ??
        (source.kind === 'folder' && findFolder(access.folders, source.id)?.files['adapter_config.json']),
    ),
  );
</script>

{#snippet lender(part: string, onpick: (source: ModelSource) => void)}
  <div class="stack tight">
    <HubPicker label="Take the {part} from the Hub" {onpick} />
    <FolderPicker label="Take the {part} from a folder" onpick={({ name }) => onpick({ kind: 'folder', id: name })} />
  </div>
{/snippet}

{#if lacksTokenizer}
  <details open={!plan.tokenizer}>
    <summary>
      {plan.tokenizer ? `Tokenizer from ${plan.tokenizer.id}` : 'This model was saved without a tokenizer'}
    </summary>
    {@render lender('tokenizer', (source) => (plan.tokenizer = source))}
  </details>
{/if}
{#if hasAdapter}
  <details>
    <summary>{plan.base ? `Base model from ${plan.base.id}` : 'Give the adapter another base model'}</summary>
    {@render lender('base model', (source) => (plan.base = source))}
  </details>
{/if}
{#if plan.models.some(({ source }) => source.kind === 'hub')}
  <details>
    <summary>Gated or private model</summary>
    <label class="field">
      Hugging Face access token
      <input
        type="password"
        autocomplete="off"
        value={access.token}
        onchange={({ currentTarget }) => (access.token = currentTarget.value)}
      />
      <small>It stays in this page’s memory, goes only to the Hub, and enters no result.</small>
    </label>
  </details>
{/if}
