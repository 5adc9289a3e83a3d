<!-- @component The verdict on the questions that both models reached, and a code that takes it home. -->
<script lang="ts">
  import Awaited from '../components/Awaited.svelte';
  import { compareRuns, makeLinks } from '../results-worker';
  import { reachOf } from '../shared/address';
  import { publicAddress } from '../shared/public-address.svelte';
  import QrCode from '../shared/QrCode.svelte';
  import type { Show } from './show.svelte';

  let { show }: { show: Show } = $props();

  const { runIds, lanes } = $derived(show.race);
  const { guessed, right } = $derived(show.tally);
  const reach = $derived(reachOf(publicAddress.current));
</script>

{#if !runIds}
  <h2>Counting the last answers…</h2>
{:else if runIds.length < 2}
  <h2>Not both models got to answer.</h2>
{:else}
  <div class="finale">
    <section aria-label="Verdict">
      <Awaited promise={compareRuns(runIds)} waiting="Comparing…">
        {#snippet children({ headline: { winner }, verdict })}
          <h2>{winner ? `${lanes[winner === 'a' ? 0 : 1].name} wins` : 'Too close to call'}</h2>
          <p>{verdict}</p>
        {/snippet}
      </Awaited>
      {#if guessed > 0}
        <p>
          <strong>The room got {right[0]} of {guessed}.</strong>
          On those, {lanes[0].name} got {right[1]} and {lanes[1].name} got {right[2]}.
        </p>
      {/if}
    </section>
    <figure>
      <Awaited
        promise={makeLinks({ runIds: [runIds[0], runIds[1]] }, publicAddress.current)}
        waiting="Making the code…"
      >
        {#snippet children({ short })}
          {#if 'url' in short}
            <a href={short.url} target="_blank" rel="external">
              <QrCode text={short.url} label="QR code of this result" />
            </a>
          {:else}
            <p>{short.problem}</p>
          {/if}
        {/snippet}
      </Awaited>
      <figcaption>{reach ? `This code opens only on ${reach}.` : 'Scan it for this result.'}</figcaption>
    </figure>
  </div>
{/if}

<style>
  .finale {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 1em 2em;
  }

  section {
    display: grid;
    flex: 1 1 14em;
    gap: 0.6em;
    overflow-wrap: anywhere;
  }

  h2 {
    font-size: 2.6em;
  }

  figure {
    width: min(100%, 56vh);
    text-align: center;
  }

  figure :global(svg) {
    display: block;
    width: 100%;
    max-width: none;
  }

  figcaption {
    color: var(--muted);
    font-size: max(0.7em, var(--text-small));
  }
</style>
