<!-- @component Takes a model's folder, by picker or drop, and keeps it for this page's runs. -->
<script lang="ts">
  import { folderFromDrop, folderFromPicker, type Folder } from '../../files';
  import { Attempt } from '../attempt.svelte';
  import DropZone from '../components/DropZone.svelte';
  import FilePicker from '../components/FilePicker.svelte';
  import Notice from '../components/Notice.svelte';
  import { access } from './access.svelte';

  let { label, onpick }: { label: string; onpick?: (folder: Folder) => void } = $props();
  const reading = new Attempt();

  function take(read: () => Folder | Promise<Folder>): void {
    void reading.run(async () => {
      const folder = await read();
      access.addFolder(folder);
      onpick?.(folder);
    });
  }
</script>

<DropZone ondrop={(dropped) => take(() => folderFromDrop(dropped))}>
  <FilePicker {label} folder onpick={(files) => take(() => folderFromPicker(files))} />
  <span class="muted">or drop it here. Nothing leaves this device.</span>
</DropZone>
{#if reading.error}<Notice tone="bad">{reading.error}</Notice>{/if}
