<!-- @component Bits per byte of the right answer, for the tasks that measure it. -->
<script lang="ts">
  import { titleOf } from '../../results/build';
  import type { Result } from '../../results/schema';
  import IntervalRows from '../charts/IntervalRows.svelte';
  import { extentOf } from '../charts/types';
  import { rowOf, taskMeasures } from './measures';

  let { result }: { result: Result } = $props();

  const losses = $derived(
    Object.entries(result.tasks).flatMap(([id, task]) =>
      taskMeasures(id, task)
        .filter(({ kind }) => kind === 'loss')
        .map((measure) => ({ ...measure, label: titleOf(result, id) })),
    ),
  );
  const greatest = $derived(extentOf(losses.map(({ estimate }) => estimate))[1]);
</script>

{#if losses.length > 0}
  <section class="card stack tight">
    <h2>Bits per byte</h2>
    <p class="muted">
      How surprised the model is by the right answer; lower is better. It separates checkpoints whose accuracy is still
      near chance.
    </p>
    <IntervalRows
      rows={losses.map((measure) => ({ ...rowOf(measure), colour: 'var(--series-2)' }))}
      domain={[0, greatest * 1.1]}
      scale={1}
    />
  </section>
{/if}
