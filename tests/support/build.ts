import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';

/** Vitest's global set-up: one build for a whole test run. Set POCKET_EVAL_TEST_BUILT to use dist/ as it is. */
export function setup() {
  if (process.env.POCKET_EVAL_TEST_BUILT) return;
  process.env.POCKET_EVAL_TEST_BUILT = '1';
  const options = { cwd: resolve(import.meta.dirname, '../..'), env: { ...process.env, NODE_ENV: 'production' } };
  for (const config of ['vite.config.ts', 'vite.cli.config.ts']) {
    execFileSync(process.execPath, ['node_modules/vite/bin/vite.js', 'build', '-c', config, '-l', 'error'], options);
  }
}
