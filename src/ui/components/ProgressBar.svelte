<script lang="ts">
  /** Without a share, the bar only shows that work goes on. */
  let { label, share }: { label: string; share?: number } = $props();
  const percent = $derived(share === undefined ? undefined : Math.round(Math.min(1, share) * 100));
</script>

<div class="track" role="progressbar" aria-label={label} aria-valuenow={percent}>
  <div class={['fill', { unknown: percent === undefined }]} style:width="{percent ?? 30}%"></div>
</div>

<style>
  .track {
    height: 0.375rem;
    overflow: hidden;
    border-radius: 1rem;
    background: var(--line);
  }

  .fill {
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
    transition: width 0.25s linear;
  }

  .unknown {
    animation: sweep 1.4s ease-in-out infinite alternate;
  }

  @keyframes sweep {
    to {
      translate: 233%;
    }
  }
</style>
