<!-- @component Takes one file that a task cannot download. Many share a file name, so each has a place of its own. -->
<script lang="ts">
  import type { MissingFile } from '../../run/api';
  import DropZone from '../components/DropZone.svelte';
  import FilePicker from '../components/FilePicker.svelte';
  import { access } from './access.svelte';

  let { file, title }: { file: MissingFile; title: string } = $props();
  const given = $derived(access.supplied[file.name]);

  function take([picked]: Iterable<File>): void {
    if (picked) access.supply(file.name, picked);
  }
</script>

<DropZone ondrop={({ files }) => take(files)}>
  {#if file.url}<a class="small" href={file.url} rel="noreferrer" target="_blank">{file.name}</a>{/if}
  <FilePicker label="Choose the file for {title}" onpick={take} />
  <span class="muted" role="status">{given ? `Ready: ${given.name}` : 'or drop it here'}</span>
</DropZone>

<style>
  a {
    width: 100%;
    overflow-wrap: anywhere;
  }
</style>
