<!-- @component One question. Until it is revealed, nothing here hints at the answer or at the models' picks. -->
<script lang="ts">
  import type { Sample } from '../../core/sample';
  import { optionsOf, questionOf } from '../samples/reading';
  import type { Show } from './show.svelte';

  let { show, pair, onguess }: { show: Show; pair: Sample[]; onguess: (option: number) => void } = $props();

  /** Texts longer than this, options included, are set smaller so that they stay on one screen. */
  const ROOMY_CHARACTERS = 200;

  const { revealed, race } = $derived(show);
  const sample = $derived(pair.find(({ loglikelihoods }) => loglikelihoods) ?? pair[0]);
  const question = $derived(questionOf(sample).replace(/^Question:\s*|\s*Answer:\s*$/g, ''));
  const options = $derived(optionsOf(sample));
  const picks = $derived(pair.map(optionsOf));
  const length = $derived(question.length + options.reduce((sum, { text }) => sum + text.length, 0));
  const scale = $derived(Math.max(0.62, Math.min(1, (ROOMY_CHARACTERS / length) ** 0.35)));
</script>

<section aria-label="Question {show.position + 1}" style:--scale={scale}>
  <h2>{question || 'This question could not be scored.'}</h2>
  <ol class="plain-list">
    {#each options as { text, gold }, option (option)}
      {const guessed = $derived(show.guesses[show.position] === option)}
      <li>
        <button
          class={{ gold: revealed && gold, wrong: revealed && !gold }}
          aria-pressed={guessed}
          aria-disabled={revealed}
          onclick={() => onguess(option)}
        >
          <span class="key" aria-hidden="true">{revealed && gold ? '✓' : option + 1}</span>
          <span class="text">
            {text}
            {#if revealed && gold}<span class="visually-hidden">(right answer)</span>{/if}
          </span>
          <span class="picks">
            {#if guessed}<span class="pick room">The room</span>{/if}
            {#each revealed ? picks : [] as own, side (side)}
              {#if own[option]?.picked}
                <span class="pick" style:background="var(--series-{side})">
                  {race.lanes[side].name} · {Math.round(100 * own[option].probability)}%
                </span>
              {/if}
            {/each}
          </span>
        </button>
      </li>
    {/each}
  </ol>
</section>

<style>
  section {
    display: grid;
    gap: 0.7em;
    font-size: max(calc(var(--scale) * 1em), 0.9375rem);
  }

  h2 {
    font-size: 1.8em;
    white-space: pre-line;
    overflow-wrap: anywhere;
  }

  ol {
    display: grid;
    gap: 0.3em;
  }

  button {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.2em 0.6em;
    width: 100%;
    padding: 0.3em 0.5em;
    border: 2px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--surface);
    font-size: 1.15em;
    line-height: 1.3;
    text-align: left;
    cursor: pointer;
  }

  [aria-pressed='true'] {
    border-color: var(--ink);
  }

  .gold {
    border-color: var(--good);
    background: var(--good-soft);
    font-weight: 650;
  }

  .wrong {
    color: var(--muted);
  }

  .key {
    width: 1em;
    color: var(--muted);
    font-family: var(--font-code);
  }

  .gold .key {
    color: var(--good);
  }

  .text {
    flex: 1 1 9em;
    overflow-wrap: anywhere;
  }

  .picks {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3em;

    &:not(:has(*)) {
      display: none;
    }
  }

  .pick {
    padding: 0.1em 0.6em;
    border-radius: 1em;
    color: var(--surface);
    font-size: max(0.7em, var(--text-small));
    font-weight: 650;
  }

  .room {
    background: var(--highlight);
    color: var(--on-highlight);
  }
</style>
