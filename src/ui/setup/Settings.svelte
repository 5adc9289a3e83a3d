<script lang="ts">
  import { access } from '../live/access.svelte';
  import MirrorReload from '../offline/MirrorReload.svelte';
  import { plan } from './plan.svelte';
</script>

<details class="card">
  <summary>Settings{access.mirror ? ' (a mirror is in use)' : ''}</summary>
  <div class="columns">
    <label class="field">
      Device
      <select bind:value={plan.settings.device}>
        <option value="auto">Automatic</option>
        <option value="webgpu">GPU (WebGPU)</option>
        <option value="wasm">CPU (WASM)</option>
      </select>
      <small>{plan.hasGpu ? 'This browser offers a GPU.' : 'This browser offers no GPU.'}</small>
    </label>
    <label class="field">
      Engine
      <select bind:value={plan.settings.engine}>
        <option value="packed">Packed</option>
        <option value="plain">Plain</option>
      </select>
      <small>Packed computes shared text once. Plain runs one sequence at a time.</small>
    </label>
    <label class="field">
      Token cap
      <input type="number" min="1" placeholder="Each task’s own" bind:value={plan.maxNewTokens} />
      <small>The longest reply. Another cap is labelled on the score.</small>
    </label>
    <label class="field">
      Subset seed
      <input type="number" bind:value={plan.seed} />
      <small>Runs with the same seed meet the same items.</small>
    </label>
    <label class="field">
      Mirror
      <input
        type="url"
        placeholder="https://…"
        value={access.mirror}
        onchange={({ currentTarget }) => access.setMirror(currentTarget.value)}
      />
      <small>An address laid out as host/path. With one set, nothing is asked of the original hosts.</small>
    </label>
    <div>
      <label class="check">
        <input type="checkbox" bind:checked={plan.settings.thinking} />Let the model think first
      </label>
      <small>Where its chat template offers that. Reasoning is shown but not graded.</small>
    </div>
  </div>
  <MirrorReload />
</details>
