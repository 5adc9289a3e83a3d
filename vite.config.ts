import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig, type Plugin } from 'vite';
import { pythonWorker } from './src/python/vite-plugin';
import { ISOLATION_HEADERS as headers } from './src/files/policy';
import { serviceWorker } from './workers/service-plugin';

/** WebKit runs a worker's entry a second time if a chunk imports it, so the entry must hold no shared code. */
const bareEntry: Plugin = {
  name: 'bare-entry',
  options: (options) => ({ ...options, preserveEntrySignatures: 'strict' }),
};

export default defineConfig({
  base: './',
  cacheDir: '.cache/vite',
  plugins: [svelte(), pythonWorker(), serviceWorker()],
  worker: { format: 'es', plugins: () => [bareEntry] },
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    chunkSizeWarningLimit: 3000,
    rolldownOptions: { input: ['index.html', 'command.html'] },
  },
  server: { headers },
  preview: { headers },
});
