<script lang="ts">
  import type { Metric } from '../../core/task';
  import { countOf } from '../../results/format';
  import type { SharedRun, SharedScore } from '../../results/link/schema';
  import IntervalRows from '../charts/IntervalRows.svelte';
  import type { IntervalRow } from '../charts/types';
  import Notice from '../components/Notice.svelte';
  import Headline from '../result/Headline.svelte';
  import Labels from '../result/Labels.svelte';
  import { againstChance, rowOf, type Measure } from '../result/measures';
  import Heading from './Heading.svelte';
  import { standingOf, type Rerun } from './standing';
  import Verification from './Verification.svelte';

  let { run }: { run: SharedRun } = $props();
  let rerun = $state.raw<Rerun>();

  interface Claim {
    label: string;
    kind: Metric['kind'];
    n: number;
    score?: SharedScore;
    method?: string;
    labels: string[];
    notices: string[];
  }

  const claims: Claim[] = $derived([
    ...run.averages.map((average) => ({ ...average, kind: 'proportion' as const, notices: [] })),
    ...run.tasks.map((task) => ({ ...task, label: task.title, method: `${task.protocol} · ${task.metric}` })),
  ]);
  // One task of several is no verdict on the model.
  const lead = $derived(run.averages.length > 0 || claims.length === 1 ? claims[0] : undefined);
  const headline = $derived(lead && measureOf(lead));
  const others = $derived(headline ? claims.slice(1) : claims);

  function measureOf({ score, ...claim }: Claim): Measure | undefined {
    return score && { ...claim, key: claim.label, estimate: score, chance: score.chance };
  }

  function claimRow(claim: Claim, index: number): IntervalRow & { claim: Claim } {
    const measure = measureOf(claim);
    return {
      ...(measure ? rowOf(measure) : { label: claim.label, figure: 'No score' }),
      ...(claim.kind !== 'proportion' && { estimate: undefined }),
      key: String(index),
      note: [countOf(claim.n, 'item'), claim.method].filter(Boolean).join(' · '),
      claim,
    };
  }
</script>

{#snippet notices(claim: Claim)}
  {#each claim.notices as notice, index (index)}<Notice tone="warn">{notice}</Notice>{/each}
{/snippet}

<Heading kind="Shared result" title={run.name} runs={[run]} standing={standingOf([run], [rerun])} />

{#if lead && headline}
  <section class="card stack" aria-label="Verdict">
    <Headline measure={headline} />
    {#if againstChance(headline)}<p class="verdict">{againstChance(headline)}</p>{/if}
    {@render notices(lead)}
    <small>{[lead.method, run.dtype && `${run.dtype} weights`].filter(Boolean).join(' · ')}</small>
  </section>
{/if}
{#if others.length > 0}
  <section class="card stack">
    <h2>Scores</h2>
    <IntervalRows rows={others.map(claimRow)}>
      {#snippet beneath({ claim })}
        <div class="stack tight"><Labels labels={claim.labels} />{@render notices(claim)}</div>
      {/snippet}
    </IntervalRows>
    <small>Scores are in percent, with 95% intervals. Hatching reaches up to what guessing would score.</small>
  </section>
{/if}
{#if run.unavailable.length > 0}<Notice tone="warn">These could not run: {run.unavailable.join(', ')}.</Notice>{/if}

<Verification {run} title="Is it true?" onrerun={(done) => (rerun = done)} />

<style>
  .verdict {
    font: 1.25rem/1.3 var(--font-display);
  }
</style>
