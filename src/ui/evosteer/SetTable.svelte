<!-- @component EvoSteer's sets by group, each with its task type, source and licence. -->
<script lang="ts">
  import { taskTypeOf } from '../../benchmarks/evosteer/published';
  import { kindOf, suite, taskOf } from '../../suites/evosteer';
  import Scroller from '../components/Scroller.svelte';
</script>

<Scroller label="EvoSteer's test sets">
  <table>
    {#each suite.averages as group (group.name)}
      <tbody>
        <tr>
          {#each [group.label, 'Source and licence'] as heading (heading)}
            <th scope="col" class="eyebrow">{heading}</th>
          {/each}
        </tr>
        {#each suite.tasks.filter(({ id }) => group.tasks.includes(id)) as task (task.id)}
          {const { homepage, split, licence } = $derived(task.benchmark)}
          <tr>
            <th scope="row">{task.title}<br /><small>Task type: {taskOf(taskTypeOf(kindOf(task.id))).title}</small></th>
            <td>
              <a href={homepage} rel="noreferrer" target="_blank">
                {homepage?.replace(/^https:\/\/(huggingface\.co\/datasets\/)?/, '')}
              </a>
              <br /><small>{split} split · {licence}</small>
            </td>
          </tr>
        {/each}
      </tbody>
    {/each}
  </table>
</Scroller>

<style>
  a {
    overflow-wrap: anywhere;
  }

  tbody + tbody .eyebrow {
    padding-top: var(--space-5);
  }
</style>
