<script lang="ts">
  import { IN_DISTRIBUTION, type TaskType } from '../../benchmarks/evosteer/published';
  import { toJsonLines } from '../../benchmarks/evosteer/ranking';
  import { taskOf } from '../../suites/evosteer';
  import type { Block, PoolAudit } from '../../suites/evosteer/splits/pool';
  import { auditTable, blocksTable, describeAudit } from '../../suites/evosteer/splits/report';
  import FilePicker from '../components/FilePicker.svelte';
  import Notice from '../components/Notice.svelte';
  import Scroller from '../components/Scroller.svelte';
  import { download } from '../download';
  import { Job } from './job';

  const [auditing, building] = [new Job(), new Job()];
  let audit = $state.raw<PoolAudit>();
  let candidates = $state.raw<Partial<Record<TaskType, File[]>>>({});
  let blocks = $state.raw<Block[]>([]);

  function check([pool]: File[] = []): void {
    audit = undefined;
    void auditing.start(async (splits, files) => {
      audit = await splits.checkPool(files, pool);
    });
  }

  function build(): void {
    blocks = [];
    void building.start(async (splits, files) => {
      blocks = await splits.buildPool(files, candidates);
    });
  }

  function save(): void {
    download(new File([toJsonLines(blocks.flatMap(({ rows }) => rows))], 'train_pool.jsonl'));
  }
</script>

{#snippet table(label: string, [headings, ...lines]: string[][])}
  <Scroller {label}>
    <table>
      <thead>
        <tr>
          {#each headings as heading, column (column)}<th scope="col" class={{ number: column > 0 }}>
              {heading}
            </th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each lines as [name, ...counts] (name)}
          <tr>
            <th scope="row">{name}</th>
            {#each counts as count, column (column)}<td class="number">{count}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </Scroller>
{/snippet}

<section class="card stack" aria-label="Training pool">
  <h2>EvoSteer's training pool</h2>
  <p>
    It has 1,280 rows for each of six task types. An audit checks the counts, the repeats, and that no test item is in
    it.
  </p>
  <div class="row">
    <button class="button" disabled={auditing.busy} onclick={() => check()}>
      {auditing.busy ? 'Auditing…' : 'Audit the published pool'}
    </button>
    <FilePicker label="Audit my pool" onpick={check} />
  </div>
  {#if auditing.error}<Notice tone="bad">{auditing.error}</Notice>{/if}
  {#if audit}
    <p role="status"><strong>{describeAudit(audit)}</strong></p>
    {#if audit.faults.length > 0}
      <Notice tone="warn">
        {#each audit.faults as fault (fault)}<p>{fault}</p>{/each}
      </Notice>
    {/if}
    {@render table('Audit', auditTable(audit))}
  {/if}

  <h3>Build a pool from candidate files</h3>
  <div class="columns" style:--column="14rem">
    {#each IN_DISTRIBUTION as type (type)}
      <div class="stack tight">
        <FilePicker
          label="{taskOf(type).title} candidates"
          multiple
          onpick={(files) => (candidates = { ...candidates, [type]: files })}
        />
        {#if candidates[type]}<small>{candidates[type].map(({ name }) => name).join(', ')}</small>{/if}
      </div>
    {/each}
  </div>
  <div class="row">
    <button class="button primary" disabled={building.busy || Object.keys(candidates).length === 0} onclick={build}>
      {building.busy ? 'Building…' : 'Build the pool'}
    </button>
    {#if blocks.length > 0}<button class="button" onclick={save}>Download the pool</button>{/if}
  </div>
  {#if building.error}<Notice tone="bad">{building.error}</Notice>{/if}
  {#if blocks.length > 0}{@render table('Removals', blocksTable(blocks))}{/if}
</section>

<style>
  small {
    overflow-wrap: anywhere;
  }
</style>
