<!-- @component One formula. Its source shows until KaTeX has come, and stays if KaTeX cannot read it. -->
<script lang="ts">
  import type { Attachment } from 'svelte/attachments';

  let { tex, source = tex, display = false }: { tex: string; source?: string; display?: boolean } = $props();

  /**
   * MathML needs no style sheet or fonts. KaTeX builds it as DOM nodes, and without `trust` makes no link or image.
   * The limits stop a formula from covering the page or expanding macros for ever.
   */
  const OPTIONS = {
    output: 'mathml',
    trust: false,
    strict: 'ignore',
    maxSize: 5,
    maxExpand: 200,
    errorColor: 'inherit',
  } as const;

  const typeset: Attachment<HTMLElement> = (element) => {
    const [formula, options] = [tex, { ...OPTIONS, displayMode: display }];
    element.textContent = source;
    import('katex')
      .then(({ default: katex }) => {
        const holder = document.createElement('span');
        katex.render(formula, holder, options);
        element.replaceChildren(holder);
      })
      .catch(() => undefined);
  };
</script>

<span class={{ display }} {@attach typeset}></span>

<style>
  .display {
    display: block;
    margin-block: var(--space-1);
  }

  span :global(math) {
    font-size: 1.1em;
  }

  /* Chromium does not draw `\boxed` by itself. */
  span :global(menclose[notation='box']) {
    padding: 0.2em;
    outline: 1px solid;
  }
</style>
