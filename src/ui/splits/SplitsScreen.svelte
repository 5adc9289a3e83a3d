<script lang="ts">
  import Overlap from './Overlap.svelte';
  import Pool from './Pool.svelte';
  import TestSets from './TestSets.svelte';
</script>

<div class="stack tight">
  <h1>Splits</h1>
  <p class="lead">
    Check that your training data holds no test question, and that EvoSteer's test sets and training pool follow its
    rules. Your files stay on this device.
  </p>
</div>
<Overlap />
<TestSets />
<Pool />
