import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeTinyModel } from '../support/tiny-model';

const ROOT = resolve(import.meta.dirname, '../..');
const readJson = (...parts) => JSON.parse(readFileSync(join(...parts), 'utf8'));

test('the packed package is small, has no install script, and runs and serves outside the checkout', async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'pocket-eval-install-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const packing = ['pack', '--json', '--ignore-scripts', '--pack-destination', cwd];
  const [{ filename, size }] = JSON.parse(execFileSync('npm', packing, { cwd: ROOT, encoding: 'utf8' }));
  expect(size).toBeLessThan(25e6);
  execFileSync('tar', ['-xzf', filename], { cwd });

  // Linking what the package declares stands in for the registry.
  const manifest = readJson(cwd, 'package/package.json');
  const installed = Object.keys(manifest.dependencies).map((name) => join('node_modules', name));
  mkdirSync(join(cwd, 'node_modules'));
  for (const path of installed) symlinkSync(join(ROOT, path), join(cwd, path));
  for (const { scripts = {} } of [manifest, ...installed.map((path) => readJson(cwd, path, 'package.json'))]) {
    expect(Object.keys(scripts).filter((name) => /^(pre|post)?install$/.test(name))).toEqual([]);
  }

  const command = (line) => [join('package', manifest.bin['pocket-eval']), ...line.split(' ')];
  writeTinyModel(join(cwd, 'tiny'));
  execFileSync(process.execPath, command('run --model tiny --limit 2 --out result.json'), { cwd, stdio: 'pipe' });
  expect(readJson(cwd, 'result.json').tasks.starter.samples).toHaveLength(2);

  const server = spawn(process.execPath, command('serve --port 0'), { cwd });
  onTestFinished(() => void server.kill());
  const [address] = await once(server.stdout, 'data');
  expect(await (await fetch(String(address).trim())).text()).toBe(
    readFileSync(join(ROOT, 'dist/app/index.html'), 'utf8'),
  );
});
