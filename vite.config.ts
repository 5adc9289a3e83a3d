import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { pythonWorker } from './src/python/vite-plugin';

/** WASM threads need a cross-origin isolated page. */
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export default defineConfig({
  base: './',
  cacheDir: '.cache/vite',
  plugins: [svelte(), pythonWorker()],
  worker: { format: 'es' },
  build: { outDir: 'dist/app', target: 'es2023' },
  server: { headers },
  preview: { headers },
});
