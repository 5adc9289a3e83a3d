<!-- @component The race in large type, over the whole window. It loads the models, and closes them when it goes. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import Notice from '../components/Notice.svelte';
  import { formatMoment } from '../format';
  import { withWakeLock } from '../session/locks';
  import type { Contestants } from './contestants.svelte';
  import Finale from './Finale.svelte';
  import { actionOf, type Action } from './keys';
  import Lanes from './Lanes.svelte';
  import Lineup from './Lineup.svelte';
  import Question from './Question.svelte';
  import { replay, type Recording } from './replay';
  import { Show } from './show.svelte';

  interface Props {
    contestants: Contestants;
    recording?: Recording;
    /** Whether questions and answers go by without a key. */
    automatic: boolean;
    onleave: () => void;
  }

  let { contestants, recording, automatic, onleave }: Props = $props();

  const AUTOMATIC_STEP_MS = 3000;
  let root: HTMLElement;
  let show = $state.raw<Show>();
  let blank = $state(false);
  let lacksRecording = $state(false);

  const race = $derived(show?.race);
  const secondsLeft = $derived(Math.ceil(race?.secondsLeft ?? contestants.seconds));

  function present(next: Show | undefined): void {
    race?.finish();
    show = next;
  }

  const ACTIONS: Record<Action, () => void> = {
    forward() {
      if (show) show.forward();
      else if (contestants.loaded) present(new Show(contestants.race()));
    },
    back: () => show?.back(),
    blank: () => (blank = true),
    end: () => show?.end(),
    replay() {
      if (race?.recordedAt !== undefined) present(undefined);
      else if (recording) present(new Show(replay(recording, contestants.seconds)));
      else lacksRecording = true;
    },
    fullscreen() {
      const change = document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen?.();
      change?.catch(() => undefined);
    },
  };

  /** Focus goes back to the whole view, so that the space bar never presses the last button again. */
  function act(action: Action | number): void {
    root.focus({ preventScroll: true });
    lacksRecording = false;
    if (blank) blank = false;
    else if (typeof action === 'number') show?.guess(action);
    else ACTIONS[action]();
  }

  function press(event: KeyboardEvent): void {
    const action = actionOf(event);
    if (action === undefined) return;
    event.preventDefault();
    if (!event.repeat) act(action);
  }

  $effect(() => {
    if (!automatic || blank || !show || show.ended) return;
    // A step by hand starts the wait afresh.
    void [show.position, show.revealed];
    const timer = setInterval(ACTIONS.forward, AUTOMATIC_STEP_MS);
    return () => clearInterval(timer);
  });

  onMount(() => {
    const shown = contestants;
    let release: () => void;
    void withWakeLock(() => new Promise<void>((resolve) => (release = resolve)));
    void shown.load();
    root.focus();
    return () => {
      race?.finish();
      shown.close();
      release();
    };
  });
</script>

<svelte:window onkeydown={press} />

<div class="presenter" tabindex="-1" bind:this={root}>
  <div class="top">
    <h1>{race?.title ?? contestants.title}</h1>
    {#if race?.recordedAt !== undefined}
      <p class="replay" role="status">Replay of a run from {formatMoment(race.recordedAt)}</p>
    {/if}
    {#if !show?.ended}
      <p class="clock" role="timer">{Math.floor(secondsLeft / 60)}:{String(secondsLeft % 60).padStart(2, '0')}</p>
    {/if}
  </div>

  <div class="middle" aria-live="polite">
    {#if !show}
      <Lineup {contestants} />
    {:else if show.ended}
      <Finale {show} />
    {:else if show.pair}
      <Question {show} pair={show.pair} onguess={act} />
    {:else}
      <p class="muted">Waiting for both models…</p>
    {/if}
  </div>

  {#if race}<Lanes lanes={race.lanes} />{/if}

  <div class="controls stack tight">
    {#if race?.error}<Notice tone="bad">{race.error}</Notice>{/if}
    {#if lacksRecording}<Notice tone="bad">There is no stored race to replay. Rehearse once to have one.</Notice>{/if}
    <div class="row">
      <button class="button quiet" onclick={() => act('back')}><kbd>←</kbd>Back</button>
      <button class="button quiet" onclick={() => act('forward')}><kbd>→</kbd>{show ? 'Next' : 'Start'}</button>
      <button class="button quiet" onclick={() => act('end')}><kbd>Q</kbd>Verdict</button>
      <button class="button quiet" onclick={() => act('replay')}>
        <kbd>R</kbd>{race?.recordedAt === undefined ? 'Replay' : 'Live'}
      </button>
      <button class="button quiet" onclick={() => act('blank')}><kbd>B</kbd>Blank</button>
      <button class="button quiet" onclick={() => act('fullscreen')}><kbd>F</kbd>Full screen</button>
      <button class="button quiet" onclick={onleave}>Leave</button>
    </div>
  </div>

  {#if blank}<button class="blank" aria-label="Show the race again" onclick={() => act('blank')}></button>{/if}
</div>

<style>
  :global(body:has(.presenter) > :is(header, footer)) {
    display: none;
  }

  :global(html:has(.presenter)) {
    scrollbar-gutter: auto;
  }

  .presenter {
    position: fixed;
    inset: 0;
    display: flex;
    flex-direction: column;
    gap: 0.5em;
    padding: 0.7em max(4vw, var(--space-3)) 0.3em;
    overflow-y: auto;
    outline: none;
    background: var(--paper);
    font-size: max(1rem, min(2.1vw, 3.6vh));
  }

  .top {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.2em 1em;
  }

  h1 {
    flex: 1 1 5em;
    color: var(--muted);
    font-size: 1.1em;
  }

  .clock {
    font: 600 1.4em/1.1 var(--font-code);
  }

  .replay {
    padding: 0.1em 0.8em;
    border-radius: var(--radius);
    background: var(--highlight);
    color: var(--on-highlight);
    font-weight: 650;
  }

  .middle {
    margin-block: auto;
  }

  .controls {
    font-size: var(--text-small);

    .row {
      justify-content: center;
    }

    .button {
      color: var(--muted);
    }
  }

  kbd {
    padding-inline: 0.35em;
    border: 1px solid var(--line-strong);
    border-radius: 0.25em;
    font-family: var(--font-code);
  }

  .blank {
    position: fixed;
    inset: 0;
    border: 0;
    background: #000;
  }
</style>
