<script lang="ts">
  import type { Recipe } from '../../core/recipe';
  import { isOwnTask } from '../../suites/custom/id';
  import { stickCommand } from './stick-command';

  let { recipes }: { recipes: Recipe[] } = $props();

  const commands = $derived(
    recipes.map((recipe) => stickCommand({ ...recipe, tasks: recipe.tasks.filter((id) => !isOwnTask(id)) })),
  );
</script>

<details>
  <summary>Take it on a USB stick</summary>
  <div class="stack tight">
    <p>Where Pocket Eval is installed, run this, with your own paths for the words in capitals:</p>
    <pre>{commands.join('\n')}</pre>
    <p>
      The folder gets the app, the models, the benchmarks and a launcher. On any computer with Node.js 26,
      <code>node start.mjs</code> opens it without a network.
    </p>
  </div>
</details>
