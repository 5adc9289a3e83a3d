<!-- @component Each model's count and score so far. The longer bar has answered more, and its solid part is right. -->
<script lang="ts">
  import { formatCount } from '../../results/format';
  import { wilson } from '../../stats/interval';
  import type { Lane } from './lane.svelte';

  let { lanes }: { lanes: Lane[] } = $props();

  /** So that the first answers do not fill the track. */
  const SHORTEST_TRACK = 20;
  const track = $derived(Math.max(SHORTEST_TRACK, ...lanes.map(({ answered }) => answered)));
  const percent = (share: number): number => Math.round(100 * share);
</script>

<div class="lanes">
  {#each lanes as { name, answered, right, failed }, side (side)}
    {const scored = $derived(answered - failed)}
    <section aria-label={name} style:--series="var(--series-{side})">
      <p class="line">
        <strong class="name">{name}</strong>
        <strong class="score">{scored > 0 ? `${percent(right / scored)}%` : '…'}</strong>
      </p>
      <div class="track" aria-hidden="true">
        <span class="answered" style:width="{(100 * answered) / track}%"></span>
        <span style:width="{(100 * right) / track}%"></span>
      </div>
      <p class="line detail">
        <span>{formatCount(right)} right of {formatCount(scored)}{failed ? `, ${failed} not scored` : ''}</span>
        {#if scored > 0}
          {const { low, high } = $derived(wilson(right / scored, scored))}
          <span>95% interval {percent(low)}–{percent(high)}%</span>
        {/if}
      </p>
    </section>
  {/each}
</div>

<style>
  .lanes {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(14em, 100%), 1fr));
    gap: 0.5em 1.6em;
  }

  .line {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    column-gap: 0.6em;
  }

  strong {
    color: var(--series);
  }

  .name {
    min-width: 0;
    overflow-wrap: anywhere;
  }

  .score {
    font: 600 1.7em/1.1 var(--font-display);
  }

  .detail {
    flex-wrap: wrap;
    color: var(--muted);
    font-size: max(0.7em, var(--text-small));
  }

  .track {
    position: relative;
    height: 0.6em;
    margin-block: 0.15em;
    overflow: hidden;
    border-radius: 0.3em;
    background: var(--line);

    span {
      position: absolute;
      inset: 0 auto 0 0;
      background: var(--series);
      transition: width 0.25s linear;
    }

    .answered {
      opacity: 0.35;
    }
  }
</style>
