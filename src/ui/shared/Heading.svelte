<!-- @component The top of a shared page: what it is about, and how far to trust it. -->
<script lang="ts">
  import type { Recipe } from '../../core/recipe';
  import { hasPrivateWeights } from '../../results/link/read';
  import Badge from '../components/Badge.svelte';
  import ModelName from '../components/ModelName.svelte';
  import type { Standing } from './standing';

  interface Props {
    kind: string;
    title: string;
    runs: readonly { recipe?: Recipe }[];
    standing?: Standing;
  }

  let { kind, title, runs, standing }: Props = $props();
</script>

<div class="stack tight">
  <div class="row">
    <p class="eyebrow">{kind}</p>
    {#if standing}<span role="status"><Badge tone={standing.tone}>{standing.label}</Badge></span>{/if}
    {#if runs.some(hasPrivateWeights)}<Badge>Private weights</Badge>{/if}
  </div>
  <h1><ModelName name={title} /></h1>
</div>
