declare module 'pyodide/pyodide.asm.mjs' {
  const createPyodideModule: NonNullable<import('pyodide').PyodideConfig['createPyodideModule']>;
  export default createPyodideModule;
}

/** Made by `vite-plugin.ts`. */
declare module 'virtual:python-worker' {
  const source: string;
  export default source;
}
