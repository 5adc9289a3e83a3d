<script lang="ts">
  import { countOf } from '../../results/format';
  import ConfirmButton from '../components/ConfirmButton.svelte';
  import { download } from '../download';
  import { plan } from '../setup/plan.svelte';
  import { library } from './library.svelte';

  function remove(id: string): void {
    plan.taskIds = plan.taskIds.filter((task) => task !== id);
    void library.remove(id);
  }
</script>

{#if library.sets.length > 0}
  <section class="card stack">
    <h2>Kept in this browser</h2>
    <ul class="plain-list stack tight">
      {#each library.sets as { outline, file } (outline.id)}
        <li class="row spread">
          <p><strong>{outline.title}</strong> <small>{countOf(outline.count, 'question')} · {outline.style}</small></p>
          <div class="row">
            <button class="button quiet" onclick={() => download(file)}>Download</button>
            <ConfirmButton
              label="Delete"
              question="Delete {outline.title}? Its runs stay, but cannot be resumed or grown without it."
              onconfirm={() => remove(outline.id)}
            />
          </div>
        </li>
      {/each}
    </ul>
    <small>A downloaded set keeps its columns and template. This page and the command both take it.</small>
  </section>
{/if}
