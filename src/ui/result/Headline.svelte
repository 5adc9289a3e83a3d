<script lang="ts">
  import { countOf } from '../../results/format';
  import BigScore from '../charts/BigScore.svelte';
  import Labels from './Labels.svelte';
  import type { Measure } from './measures';

  let { measure }: { measure: Measure } = $props();
  const { label, estimate, kind, chance, n, labels } = $derived(measure);
</script>

<div class="stack tight">
  <BigScore {label} {estimate} {kind} {chance} basis={countOf(n, 'item')} />
  <Labels {labels} />
</div>
