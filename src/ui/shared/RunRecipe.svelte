<script lang="ts">
  import type { Recipe } from '../../core/recipe';
  import { liveRun } from '../live/live-run.svelte';
  import { router } from '../router.svelte';
  import Requirements from './Requirements.svelte';

  let { recipe }: { recipe: Recipe } = $props();
</script>

<Requirements {recipe}>
  <button class="button primary" disabled={router.running} onclick={() => liveRun.start({ recipe })}>Run it</button>
</Requirements>
