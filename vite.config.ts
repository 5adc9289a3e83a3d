import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { pythonWorker } from './src/python/vite-plugin';
import { ISOLATION_HEADERS as headers } from './src/files/policy';
import { serviceWorker } from './workers/service-plugin';

export default defineConfig({
  base: './',
  cacheDir: '.cache/vite',
  plugins: [svelte(), pythonWorker(), serviceWorker()],
  worker: { format: 'es' },
  build: {
    outDir: 'dist/app',
    target: 'es2023',
    chunkSizeWarningLimit: 3000,
    rolldownOptions: { input: ['index.html', 'command.html'] },
  },
  server: { headers },
  preview: { headers },
});
