<!-- @component A QR code as wide as its container. It is dark on white in either theme, which every scanner reads. -->
<script lang="ts">
  import { encode } from 'uqr';

  let { text, label }: { text: string; label: string } = $props();

  /** The standard's margin, in modules. */
  const QUIET_ZONE = 4;
  const { size, data } = $derived(encode(text, { border: QUIET_ZONE }));
  const squares = $derived(data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x},${y}h1v1h-1z` : ''))));
</script>

<svg viewBox="0 0 {size} {size}" role="img" aria-label={label} shape-rendering="crispEdges">
  <rect width={size} height={size} fill="#fff" />
  <path d={squares.join('')} fill="#000" />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    border-radius: var(--radius);
  }
</style>
