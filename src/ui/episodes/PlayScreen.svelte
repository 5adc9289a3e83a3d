<script lang="ts">
  import { onDestroy } from 'svelte';
  import type { OpenedEpisode } from '../../run/episodes';
  import Awaited from '../components/Awaited.svelte';
  import { access } from '../live/access.svelte';
  import { hrefOf } from '../router.svelte';
  import type { ScreenProps } from '../screens';
  import EpisodeLinks from './EpisodeLinks.svelte';
  import Game from './Game.svelte';
  import { storedPack } from './stored-pack';
  import { EpisodesWorker } from './worker';

  let { params }: ScreenProps = $props();

  const [task = 'evosteer/alfworld', id] = $derived(params);
  const worker = new EpisodesWorker();
  onDestroy(() => worker.close());

  async function open(): Promise<OpenedEpisode> {
    // Straight after a reload the stored pack may not have reached `access` yet.
    const pack = await storedPack();
    const supplied = { ...(pack && { webshop: pack }), ...access.supplied };
    return worker.call((episodes) => episodes.open(task, id, { ...access.hub, supplied }));
  }
</script>

<div class="stack tight">
  <h1>Play by hand</h1>
  <p class="lead">The same task, actions and step limit that a model gets.</p>
  <EpisodeLinks />
</div>

<Awaited promise={open()} waiting="Getting the task ready…">
  {#snippet children(episode)}
    {const place = $derived(episode.ids.indexOf(episode.id))}
    <div class="row spread">
      <h2>{episode.title}, task {place + 1} of {episode.ids.length}</h2>
      <a href={hrefOf('play', task, episode.ids[(place + 1) % episode.ids.length])}>Next task</a>
    </div>
    <Game {worker} {episode} />
  {/snippet}
</Awaited>
