<script lang="ts">
  import type { Sample } from '../../core/sample';
  import Passage from './Passage.svelte';

  let { sample }: { sample: Sample } = $props();
</script>

{#if sample.prompt !== undefined}<Passage caption="Exact prompt" text={sample.prompt} />{/if}
{#each sample.contexts ?? [] as context, index (index)}
  <Passage caption="Exact prompt for option {index + 1}" text={context} />
{/each}
