<!-- @component Warns if links would not open elsewhere, and takes the address of a public copy of the app. -->
<script lang="ts">
  import { Attempt } from '../attempt.svelte';
  import Notice from '../components/Notice.svelte';
  import { reachOf } from './address';
  import { publicAddress } from './public-address.svelte';

  const saving = new Attempt();
  let typed = $state(publicAddress.chosen);
  const reach = $derived(reachOf(publicAddress.current));

  function save(event: SubmitEvent): void {
    event.preventDefault();
    void saving.run(() => publicAddress.choose(typed));
  }
</script>

{#snippet form()}
  <form class="row" onsubmit={save}>
    <label class="field">
      Public address
      <input bind:value={typed} inputmode="url" autocapitalize="off" placeholder="https://example.org/pocket-eval/" />
    </label>
    <button class="button">Use it</button>
  </form>
  {#if saving.error}<Notice tone="bad">{saving.error}</Notice>{/if}
{/snippet}

{#if reach}
  <Notice tone="warn">
    <p>
      <strong>This link will open only on {reach}.</strong> For one that opens anywhere, give the address of any public copy
      of Pocket Eval.
    </p>
    {@render form()}
  </Notice>
{:else}
  <details>
    <summary>Opens at {new URL(publicAddress.current).host}</summary>
    <div class="stack tight">
      {@render form()}
      <small>Leave it empty to use {publicAddress.standard}</small>
    </div>
  </details>
{/if}

<style>
  form {
    align-items: end;
  }

  label {
    flex: 1 1 12rem;
  }
</style>
