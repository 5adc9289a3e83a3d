<!-- @component All that a recipe would run, in view before anyone agrees to it. -->
<script lang="ts">
  import type { Recipe } from '../../core/recipe';
  import { countOf } from '../../results/format';
  import { isOwnTask } from '../../suites/custom/id';
  import Facts from '../components/Facts.svelte';
  import { formatDuration } from '../format';

  let { recipe }: { recipe: Recipe } = $props();

  const { model, tasks, subset, settings } = $derived(recipe);
  const amount = $derived.by(() => {
    if (subset.seconds) return `${formatDuration(subset.seconds)} of scoring`;
    if (subset.ids) return countOf(subset.ids.length, 'chosen item');
    if (subset.limit) return `Up to ${countOf(subset.limit, 'item')} a task`;
    return 'Every item';
  });
</script>

<Facts
  facts={{
    Model: model.source.id,
    Revision: model.source.kind === 'hub' ? model.source.revision?.slice(0, 12) : undefined,
    Base: model.base?.id,
    Tokenizer: model.tokenizer?.id,
    Precision: model.dtype ?? 'fp32',
    Tasks: tasks.map((id) => (isOwnTask(id) ? 'own questions' : id)).join(', '),
    Amount: amount,
    Seed: String(subset.seed),
    Shard: subset.shard && `${subset.shard.index} of ${subset.shard.count}`,
    'Token cap': settings.maxNewTokens?.toString(),
    Thinking: settings.thinking ? 'On' : undefined,
  }}
/>
