<!-- @component Asks for the reload that lets the page connect to a mirror on a new host. -->
<script lang="ts">
  import Notice from '../components/Notice.svelte';
  import { access } from '../live/access.svelte';
  import { router } from '../router.svelte';
  import { mirrorNeedsReload } from './service';
</script>

{#if mirrorNeedsReload(access.mirror)}
  <Notice tone="warn">
    <p>The page may connect only to the hosts that it knew when it loaded. Reload it to use this mirror.</p>
    <div><button class="button" disabled={router.running} onclick={() => location.reload()}>Reload</button></div>
  </Notice>
{/if}
