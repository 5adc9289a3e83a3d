<!-- @component An episode that the visitor plays, under the model's rules. -->
<script lang="ts">
  import { countOf } from '../../results/format';
  import type { OpenedEpisode, Position } from '../../run/episodes';
  import { Attempt } from '../attempt.svelte';
  import Notice from '../components/Notice.svelte';
  import Turn from './Turn.svelte';
  import type { EpisodesWorker } from './worker';

  let { worker, episode }: { worker: EpisodesWorker; episode: OpenedEpisode } = $props();

  const attempt = new Attempt();
  let turns = $state.raw<(Position & { action: string })[]>([]);
  let typed = $state('');
  let latest: HTMLElement;

  const now = $derived(turns.at(-1) ?? episode.start);
  const over = $derived(now.done || turns.length >= episode.maxSteps);
  const isShop = $derived(episode.start.observation.startsWith('WebShop'));

  function act(action: string): Promise<void> {
    return attempt.run(async () => {
      turns = [...turns, { ...(await worker.call((episodes) => episodes.step(action))), action }];
    });
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (attempt.busy) return;
    void act(isShop ? `search[${typed}]` : typed);
    typed = '';
  }

  /** The button is about to go, and would take the keyboard's place with it. */
  function choose(action: string): void {
    if (attempt.busy) return;
    latest.focus();
    void act(action);
  }

  function restart(): Promise<void> {
    latest.focus();
    return attempt.run(async () => {
      await worker.call((episodes) => episodes.reset());
      turns = [];
    });
  }
</script>

<div class="columns" style:--column="20rem">
  <section class="card stack" aria-label="What you see" tabindex="-1" bind:this={latest}>
    {#if turns.length > 0}
      <details open={!isShop}>
        <summary>The task</summary>
        <Turn turn={episode.start} />
      </details>
    {/if}
    {#if turns.length > 1}
      <details>
        <summary>{countOf(turns.length - 1, 'earlier step')}</summary>
        <div class="stack">
          {#each turns.slice(0, -1) as turn, index (index)}<Turn {turn} />{/each}
        </div>
      </details>
    {/if}
    <div aria-live="polite"><Turn turn={now} /></div>
  </section>

  <section class="card stack" aria-label="Your move">
    <div class="row spread">
      <strong>{turns.length} of {episode.maxSteps} steps used</strong>
      <button class="button quiet" onclick={restart}>Start again</button>
    </div>
    {#if attempt.error}<Notice tone="bad">{attempt.error}</Notice>{/if}
    <div role="status">
      {#if now.reward === 1}
        <Notice>Success in {countOf(turns.length, 'step')}.</Notice>
      {:else if over}
        <Notice tone="warn">{now.done ? `Reward ${now.reward.toFixed(2)}. Success needs 1.` : 'Out of steps.'}</Notice>
      {/if}
    </div>
    {#if !over}
      <form class="row" onsubmit={submit}>
        <input
          required
          autocapitalize="off"
          autocomplete="off"
          aria-label={isShop ? 'Words to search for' : 'Command'}
          placeholder={isShop ? 'Words to search for' : 'Type a command'}
          bind:value={typed}
        />
        <button class="button primary">{isShop ? 'Search' : 'Do it'}</button>
      </form>
      <div class="row">
        {#each now.admissible as action (action)}
          <button class="button action" onclick={() => choose(action)}>
            {action.replace(/^click\[(.*)\]$/s, '$1')}
          </button>
        {/each}
      </div>
    {/if}
  </section>
</div>

<style>
  section {
    outline: none;
  }

  [role='status']:not(:has(*)) {
    position: absolute;
  }

  input {
    flex: 1 1 8rem;
  }

  .action {
    min-height: 2rem;
    padding-inline: var(--space-3);
    font-size: var(--text-small);
    overflow-wrap: anywhere;
  }
</style>
