import { defineConfig } from 'vite';

/** Everything but playwright-core is bundled, so that an installed package has one dependency. */
export default defineConfig({
  cacheDir: '.cache/vite',
  publicDir: false,
  ssr: { noExternal: true, external: ['playwright-core'] },
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    rolldownOptions: { input: 'src/cli/main.ts', output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
