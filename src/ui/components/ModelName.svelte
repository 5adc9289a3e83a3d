<!-- @component A model's id in a heading: its owner or parent folder is quiet, and the line may break after it. -->
<script lang="ts">
  let { name }: { name: string } = $props();
  const start = $derived(name.lastIndexOf('/') + 1);
</script>

<span class="muted">{name.slice(0, start)}</span><wbr />{name.slice(start)}

<style>
  span {
    font-weight: 400;
  }
</style>
