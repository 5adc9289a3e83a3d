import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');

/** Runs a program in the checkout, and says whether it succeeded. */
export function run(program, args, options = {}) {
  // On Windows npm and npx are batch files.
  const shell = process.platform === 'win32' && /^np[mx]$/.test(program);
  return spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', shell, ...options }).status === 0;
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}
