<!-- @component What a link holds. It must stay light: whatever can run a model is fetched only when asked for. -->
<script lang="ts">
  import { messageOf } from '../../core/errors';
  import { readLink, type Shared } from '../../results/link/read';
  import Notice from '../components/Notice.svelte';
  import { hrefOf } from '../router.svelte';
  import type { ScreenProps } from '../screens';
  import SharedComparison from './SharedComparison.svelte';
  import SharedRecipe from './SharedRecipe.svelte';
  import SharedResult from './SharedResult.svelte';

  let { params }: ScreenProps = $props();

  const shared: Shared | { kind: 'unreadable'; reason: string } = $derived.by(() => {
    try {
      return readLink(params[0] ?? '');
    } catch (thrown) {
      return { kind: 'unreadable', reason: messageOf(thrown) };
    }
  });
</script>

{#if shared.kind === 'result'}
  <SharedResult run={shared.run} />
{:else if shared.kind === 'comparison'}
  <SharedComparison comparison={shared.comparison} runs={shared.runs} />
{:else if shared.kind === 'recipe'}
  <SharedRecipe recipe={shared.recipe} />
{:else}
  <h1>This link does not open</h1>
  <Notice tone="bad">{shared.reason}</Notice>
{/if}
<p><a href={hrefOf('new')}>Score a model of your own choice</a></p>
