<script lang="ts">
  import { KINDS } from '../../benchmarks/evosteer/published';
  import TestSet from './TestSet.svelte';
</script>

<section class="card stack" aria-label="Test sets">
  <h2>EvoSteer's test sets</h2>
  <p>
    A set is the first 128 items of its upstream file, ranked by SHA-256. Rebuilding downloads that file, of up to 30
    MB, and compares the outcome with the published set.
  </p>
  <ul class="plain-list">
    {#each KINDS as kind (kind)}<TestSet {kind} />{/each}
  </ul>
</section>
