<!-- @component The run in a few lines, what to expect of it, and the button that starts it. -->
<script lang="ts">
  import { hasRealGpu } from '../../core/adapter';
  import { canUseThreads } from '../../core/threads';
  import { countOf, formatCount } from '../../results/format';
  import { listRuns, type RunRecord } from '../../store';
  import IntervalBar from '../charts/IntervalBar.svelte';
  import RulerAxis from '../charts/RulerAxis.svelte';
  import { formatBytes, formatDevice, formatDuration } from '../format';
  import { liveRun } from '../live/live-run.svelte';
  import { hrefOf, router } from '../router.svelte';
  import ShareButton from '../shared/ShareButton.svelte';
  import { forecast } from './forecast';
  import { plan } from './plan.svelte';

  const threads = canUseThreads() ? navigator.hardwareConcurrency : 1;
  let runs = $state.raw<RunRecord[]>([]);
  void listRuns().then((stored) => (runs = stored));
  void hasRealGpu().then((found) => (plan.hasGpu = found));

  const { models, tasks, flaw } = $derived(plan);
  const expected = $derived(flaw ? undefined : forecast(plan, runs, threads));
  const missingBytes = $derived(models.reduce((sum, { precision }) => sum + (precision?.missingBytes ?? NaN), 0));
  const tooLarge = $derived(models.some((model) => model.precision && plan.memoryFor(model, model.precision)?.problem));
  const modelName = $derived(
    models.length === 1 ? models[0].source.id.split('/').at(-1) : countOf(models.length, 'model'),
  );
  const taskName = $derived(tasks.length === 1 ? tasks[0].title : countOf(tasks.length, 'task'));
  const atMost = $derived(plan.amount === 'decided' ? 'up to ' : '');
  const lines = $derived({
    Items: expected && `${plan.amount === 'time' ? 'about ' : atMost}${formatCount(expected.items)}`,
    'Scoring time':
      expected && `${atMost}${expected.measured ? 'about' : 'roughly'} ${formatDuration(expected.seconds)}`,
    'Model download': missingBytes > 0 ? formatBytes(missingBytes) : missingBytes === 0 && 'none',
    'Runs on': formatDevice({ device: plan.device, threads }),
  });
</script>

<section class="card stack" aria-label="Your run">
  <div>
    <p class="eyebrow">Your run</p>
    <h2>{modelName} <span class="muted">on</span> {taskName}</h2>
  </div>
  <dl>
    {#each Object.entries(lines).filter(([, value]) => value) as [name, value] (name)}
      <div class="row spread">
        <dt class="muted">{name}</dt>
        <dd>{value}</dd>
      </div>
    {/each}
  </dl>
  {#if expected && !atMost}
    {const { halfWidth } = $derived(expected)}
    <div class="stack tight">
      <p>
        Expect {tasks.length > 1 ? 'the average' : 'the score'} to be known to within
        <strong>±{(100 * halfWidth).toFixed(1)} points</strong>.
      </p>
      <div><IntervalBar estimate={{ value: 0.5, low: 0.5 - halfWidth, high: 0.5 + halfWidth }} /><RulerAxis /></div>
    </div>
  {/if}
  <div class="start stack tight">
    {#if flaw}<p class="flaw" role="alert">{flaw}</p>{/if}
    {#if router.running}<p class="muted">Another run is going on.</p>{/if}
    <button class="button primary" disabled={Boolean(flaw) || router.running} onclick={() => liveRun.start(plan.job)}>
      {tooLarge ? 'Start anyway' : 'Start the run'}
      {#if missingBytes > 0}<span class="cost">· {formatBytes(missingBytes)}</span>{/if}
    </button>
  </div>
  {#if !flaw && models.length === 1}
    <ShareButton label="Share this recipe" shareable={{ recipe: plan.job.recipe }} />
  {/if}
  <a class="button quiet" href={hrefOf('offline')}>Make ready for offline</a>
</section>

<style>
  section {
    position: sticky;
    top: var(--space-4);
    border-color: var(--line-strong);
  }

  h2 {
    overflow-wrap: anywhere;
  }

  h2 span {
    font-style: italic;
    font-weight: 400;
  }

  dl > div {
    padding-block: 0.4rem;
    border-bottom: 1px dashed var(--line);
  }

  dd {
    font-weight: 600;
  }

  button {
    min-height: 3rem;
    font-size: var(--text-large);
  }

  .flaw {
    color: var(--bad);
  }

  .cost {
    display: none;
    font-weight: 400;
  }

  /* In one column the button would be far down the page, so it stays in sight. */
  @media (width <= 56rem) {
    .start {
      position: fixed;
      inset: auto 0 0;
      padding: var(--space-3);
      border-top: 1px solid var(--line);
      background: var(--surface);
    }

    .cost {
      display: inline;
    }

    :global(html):has(.start) {
      scroll-padding-bottom: 6rem;
    }
  }
</style>
