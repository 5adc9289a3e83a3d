<!-- @component Text exactly as a model read or wrote it, under a caption. -->
<script lang="ts">
  let { caption, text }: { caption: string; text: string } = $props();
</script>

<figure>
  <figcaption class="eyebrow">{caption}</figcaption>
  {#if text}<pre>{text}</pre>{:else}<p class="muted">Empty.</p>{/if}
</figure>
