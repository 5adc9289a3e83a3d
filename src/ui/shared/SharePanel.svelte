<!-- @component A link and its QR code, with what a reader will and will not get. -->
<script lang="ts">
  import type { Link } from '../../results/link/make';
  import { Attempt } from '../attempt.svelte';
  import Awaited from '../components/Awaited.svelte';
  import Notice from '../components/Notice.svelte';
  import { makeLinks, type Shareable } from '../results-worker';
  import AddressForm from './AddressForm.svelte';
  import { publicAddress } from './public-address.svelte';
  import QrCode from './QrCode.svelte';

  let { shareable }: { shareable: Shareable } = $props();

  const LIST = new Intl.ListFormat('en');
  const copying = new Attempt();
  let copied = $state<string>();

  function copy({ url }: Link): void {
    void copying.run(async () => {
      await navigator.clipboard.writeText(url);
      copied = url;
    });
  }
</script>

{#snippet omissions(subject: string, { dropped }: Link)}
  {#if dropped.length > 0}<small>To fit, {subject} leaves out {LIST.format(dropped)}.</small>{/if}
{/snippet}

<AddressForm />
<Awaited promise={makeLinks($state.snapshot(shareable), publicAddress.current)} waiting="Making the link…">
  {#snippet children({ full, short })}
    <div class="columns">
      <div class="stack tight">
        <label class="field">
          Link
          <input readonly value={full.url} onfocus={({ currentTarget }) => currentTarget.select()} />
        </label>
        <div class="row">
          <button class="button primary" onclick={() => copy(full)}>Copy the link</button>
          <span role="status">{copied === full.url ? 'Copied' : ''}</span>
        </div>
        {#if copying.error}<Notice tone="bad">
            The browser would not copy it. Select the link and copy that.
          </Notice>{/if}
        {@render omissions('the link', full)}
        <small>
          Nothing is uploaded: the link itself holds the recipe{'runIds' in shareable ? ' and the scores' : ''}. It
          names the model and the tasks, and has no weights, questions or replies.
        </small>
      </div>
      <div class="stack tight">
        {#if 'url' in short}
          <QrCode text={short.url} label="QR code of the link" />
          {@render omissions('the code', short)}
        {:else}
          <small>{short.problem}</small>
        {/if}
      </div>
    </div>
  {/snippet}
</Awaited>
