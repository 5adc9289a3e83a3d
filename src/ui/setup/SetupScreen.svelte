<script lang="ts">
  import ResumeLatest from '../live/ResumeLatest.svelte';
  import AmountStep from './AmountStep.svelte';
  import ModelStep from './ModelStep.svelte';
  import Settings from './Settings.svelte';
  import TaskStep from './TaskStep.svelte';
  import Ticket from './Ticket.svelte';
</script>

<div class="stack tight">
  <h1>How good is that small model?</h1>
  <p class="lead">
    Score it on published benchmarks, right here in your browser, with error bars. There is nothing to install, and your
    weights stay on this device.
  </p>
</div>
<ResumeLatest />
<div class="layout">
  <div class="stack">
    <ModelStep />
    <TaskStep />
    <AmountStep />
    <Settings />
  </div>
  <Ticket />
</div>

<style>
  .layout {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-4);
    padding-bottom: var(--space-6);
  }

  @media (width > 56rem) {
    .layout {
      grid-template-columns: minmax(0, 1fr) 21rem;
    }
  }
</style>
