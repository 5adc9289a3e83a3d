<!-- @component A button for what cannot be undone: it asks first. -->
<script lang="ts">
  interface Props {
    label: string;
    question: string;
    onconfirm: () => void;
  }

  let { label, question, onconfirm }: Props = $props();
  let dialog: HTMLDialogElement;
</script>

<button class="button quiet danger" onclick={() => dialog.showModal()}>{label}</button>
<dialog class="card" aria-label={question} bind:this={dialog}>
  <form class="stack" method="dialog">
    <p>{question}</p>
    <div class="row">
      <button class="button">Keep</button>
      <button class="button danger" onclick={onconfirm}>Yes, delete</button>
    </div>
  </form>
</dialog>

<style>
  dialog {
    max-width: min(26rem, 90vw);
    color: inherit;
    text-align: left;
    white-space: normal;
  }

  dialog::backdrop {
    background: rgb(0 0 0 / 50%);
  }
</style>
