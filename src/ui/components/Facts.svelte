<!-- @component A few named values in a row. Those without a value are left out. -->
<script lang="ts">
  let { facts }: { facts: Record<string, string | undefined> } = $props();
</script>

<dl>
  {#each Object.entries(facts).filter(([, value]) => value) as [name, value] (name)}
    <div>
      <dt class="eyebrow">{name}</dt>
      <dd>{value}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-3) var(--space-6);
  }

  dd {
    font-weight: 600;
    overflow-wrap: anywhere;
  }
</style>
