<script lang="ts">
  import { readPack } from '../../environments/webshop/catalogue';
  import { createDataFiles } from '../../files';
  import { formatCount } from '../../results/format';
  import { importOutcomes } from '../../results/webshop-outcomes';
  import { saveResult } from '../../store';
  import { Attempt } from '../attempt.svelte';
  import Awaited from '../components/Awaited.svelte';
  import ConfirmButton from '../components/ConfirmButton.svelte';
  import Facts from '../components/Facts.svelte';
  import FilePicker from '../components/FilePicker.svelte';
  import Notice from '../components/Notice.svelte';
  import ProgressBar from '../components/ProgressBar.svelte';
  import { download } from '../download';
  import { formatBytes } from '../format';
  import { access } from '../live/access.svelte';
  import { goTo, hrefOf } from '../router.svelte';
  import { catalogueImport, forgetPack, SOURCE_NAMES, usePack } from './catalogue.svelte';

  const adding = new Attempt();
  const importing = new Attempt();
  const pack: File | undefined = $derived(access.supplied.webshop);
  const progress = $derived(catalogueImport.progress);

  async function addPack(file: File): Promise<void> {
    await readPack(file);
    await usePack(file);
  }

  async function showOutcomes(file: File): Promise<void> {
    const run = await saveResult(await importOutcomes(file, createDataFiles(access.hub)));
    goTo('result', run.id);
  }
</script>

<div class="stack tight">
  <h1>WebShop's catalogue</h1>
  <p class="lead">
    The official shop has 1.18 million products in 5.5 GB. A pack keeps every target, the best matches for each goal and
    a random sample, so its scores are approximate.
  </p>
</div>

<section class="card stack" aria-labelledby="pack">
  <h2 id="pack">Your pack</h2>
  {#if pack}
    <Awaited promise={readPack(pack)}>
      {#snippet children({ products, corpus, goals, seed })}
        <Facts
          facts={{
            Products: `${formatCount(products.length)} of ${formatCount(corpus.products)}`,
            Goals: formatCount(goals.length),
            Seed: String(seed),
            Size: formatBytes(pack.size),
          }}
        />
      {/snippet}
    </Awaited>
  {:else}
    <p>There is none in this browser. Add one that someone gave you, or make one below.</p>
  {/if}
  <div class="row">
    {#if pack}
      <button class="button primary" onclick={() => download(pack)}>Save the pack</button>
      <a class="button" href={hrefOf('play', 'evosteer/webshop')}>Shop by hand</a>
    {/if}
    <FilePicker label={pack ? 'Use another pack' : 'Add a pack'} onpick={([file]) => adding.run(() => addPack(file))} />
    {#if pack}<ConfirmButton label="Delete" question="Delete the pack from this browser?" onconfirm={forgetPack} />{/if}
  </div>
  {#if adding.error}<Notice tone="bad">{adding.error}</Notice>{/if}
</section>

<section class="card stack" aria-labelledby="make">
  <h2 id="make">Make a pack</h2>
  <p>
    This reads {SOURCE_NAMES.join(', ')} once and stores only the pack. Any of them that you do not choose comes from the
    Hub. If it is stopped or the page closes, the next try goes on from the last checkpoint.
  </p>
  {#if catalogueImport.running}
    <ProgressBar label="Catalogue import" share={progress?.totalBytes && progress.loadedBytes / progress.totalBytes} />
    <div class="row spread">
      <span class="muted">
        {#if progress}{progress.file}: {formatBytes(progress.loadedBytes)} read{:else}Starting…{/if}
      </span>
      <button class="button" onclick={() => catalogueImport.stop()}>Stop</button>
    </div>
  {:else}
    <div class="row">
      <button class="button" onclick={() => catalogueImport.start([])}>Stream 5.7 GB from the Hub</button>
      <FilePicker label="Choose local files" accept=".json" multiple onpick={(files) => catalogueImport.start(files)} />
    </div>
  {/if}
  {#if catalogueImport.error}<Notice tone="bad">{catalogueImport.error}</Notice>{/if}
</section>

<section class="card stack" aria-labelledby="outcomes">
  <h2 id="outcomes">Outcomes from the official shop</h2>
  <p>
    If you ran the official environment elsewhere, import its rewards as a result: one JSON object a line, with
    <code>goal_index</code>, <code>reward</code> and, for a replay, <code>steps</code>.
  </p>
  <div class="row">
    <FilePicker label="Import outcomes" onpick={([file]) => importing.run(() => showOutcomes(file))} />
  </div>
  {#if importing.error}<Notice tone="bad">{importing.error}</Notice>{/if}
</section>
