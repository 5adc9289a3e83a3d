<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import { hrefOf } from '../router.svelte';
  import ModelStep from '../setup/ModelStep.svelte';
  import { plan } from '../setup/plan.svelte';
  import Step from '../setup/Step.svelte';
  import TaskStep from '../setup/TaskStep.svelte';
  import OfflinePanel from './OfflinePanel.svelte';
  import { recipesOf } from './planned-recipes';
</script>

<div class="stack tight">
  <h1>Work without a network</h1>
  <p class="lead">
    Keep models and benchmarks in this browser, with the app itself. For a talk, the
    <a href={hrefOf('stage')}>stage</a> does the same for its race.
  </p>
</div>
<div class="stack">
  <ModelStep />
  <TaskStep />
  <Step number={3} title="Offline">
    {#if plan.flaw}<Notice tone="bad">{plan.flaw}</Notice>{/if}
    <OfflinePanel recipes={plan.flaw ? [] : recipesOf(plan.job)} />
  </Step>
</div>
