<!-- @component A button that opens the file chooser. -->
<script lang="ts">
  interface Props {
    label: string;
    accept?: string;
    multiple?: boolean;
    folder?: boolean;
    onpick: (files: File[]) => void;
  }

  let { label, accept, multiple = false, folder = false, onpick }: Props = $props();

  function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const files = [...(input.files ?? [])];
    // Otherwise the same file, once repaired, could not be picked again.
    input.value = '';
    if (files.length > 0) onpick(files);
  }
</script>

<label class="button">
  {label}
  <input class="visually-hidden" type="file" {accept} {multiple} webkitdirectory={folder} onchange={pick} />
</label>

<style>
  label {
    position: relative;
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
</style>
