<!-- @component What really ran, for someone who wants to repeat it. -->
<script lang="ts">
  import type { Result } from '../../results/schema';
  import Facts from '../components/Facts.svelte';

  let { result }: { result: Result } = $props();
  const { model, runtime, recipe } = $derived(result);
</script>

{#if model && runtime}
  <details class="card">
    <summary>How it was run</summary>
    <Facts
      facts={{
        Architecture: `${model.architecture}, from ${model.format}`,
        Revision: model.revision,
        Window: `${model.window} tokens`,
        Engine: runtime.engine,
        'Subset seed': recipe?.subset.seed.toString(),
        'Checked before scoring': runtime.check.comparisons.join('; '),
        'Largest gap in that check': `${runtime.check.largestGap.toPrecision(2)} nats`,
        ...runtime.versions,
      }}
    />
  </details>
{/if}
