<!-- @component One of a few choices, as radio buttons in a strip. -->
<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    /** The label of each value. */
    options: Record<Value, string>;
    value: Value;
  }

  let { label, options, value = $bindable() }: Props = $props();
  const name = $props.id();
</script>

<div class="segmented" role="radiogroup" aria-label={label}>
  {#each Object.keys(options) as Value[] as option (option)}
    <label><input type="radio" {name} value={option} bind:group={value} />{options[option]}</label>
  {/each}
</div>

<style>
  .segmented {
    display: flex;
    flex-wrap: wrap;
    width: fit-content;
    padding: 3px;
    border-radius: calc(var(--radius) + 2px);
    background: var(--sunken);
  }

  label {
    position: relative;
    padding: 0.3rem clamp(0.375rem, 1.6vw, var(--space-3));
    font-size: clamp(var(--text-small), 3.4vw, 1em);
    border-radius: var(--radius);
    color: var(--muted);
    font-weight: 550;

    &:has(:checked) {
      background: var(--surface);
      color: var(--ink);
      box-shadow: 0 0 0 1px var(--line-strong);
    }

    &:has(:focus-visible) {
      outline: 2px solid var(--accent);
      outline-offset: 1px;
    }
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
</style>
