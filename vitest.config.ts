import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vitest/config';

const BROWSER_TESTS = 'tests/browser/**/*.test.ts';
const REFERENCE_TESTS = 'tests/reference/**/*.test.ts';
const slow = { testTimeout: 300_000, hookTimeout: 300_000, globalSetup: 'tests/support/build.ts' };

export default defineConfig({
  cacheDir: '.cache/vitest',
  plugins: [svelte()],
  test: {
    maxWorkers: 2,
    testTimeout: 60_000,
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['tests/**/*.test.ts'], exclude: [BROWSER_TESTS, REFERENCE_TESTS] },
      },
      { extends: true, test: { name: 'browser', include: [BROWSER_TESTS], ...slow } },
      { extends: true, test: { name: 'reference', include: [REFERENCE_TESTS], ...slow } },
    ],
  },
});
