import { fileURLToPath } from 'node:url';
import { build, type Plugin, type Rolldown } from 'vite';

const MODULE_ID = 'virtual:python-worker';
const RESOLVED_ID = `\0${MODULE_ID}`;
const ENTRY = fileURLToPath(new URL('../../workers/python.ts', import.meta.url));

/**
 * Gives the Python worker as one string, with Pyodide's scripts inside. A fenced worker can load nothing,
 * whereas Vite's own workers import their chunks, and in development are not bundled at all.
 */
export function pythonWorker(): Plugin {
  return {
    name: 'python-worker',
    resolveId: (id) => (id === MODULE_ID ? RESOLVED_ID : undefined),
    load: async (id) => (id === RESOLVED_ID ? `export default ${JSON.stringify(await bundleWorker())};` : undefined),
  };
}

async function bundleWorker(): Promise<string> {
  const [{ output }] = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'warn',
    plugins: [withoutModuleUrl],
    build: {
      write: false,
      target: 'es2023',
      lib: { entry: ENTRY, formats: ['es'] },
      rolldownOptions: {
        external: [/^node:/, 'ws'],
        checks: { eval: false, commonJsVariableInEsm: false },
        output: { minify: true },
      },
    },
  })) as Rolldown.RolldownOutput[];
  return output[0].code;
}

/** Pyodide names its WebAssembly file relative to `import.meta.url`, which would make Vite inline a second copy. */
const withoutModuleUrl: Plugin = {
  name: 'without-module-url',
  enforce: 'pre',
  transform: (code) => code.replaceAll('import.meta.url', 'location.href'),
};
