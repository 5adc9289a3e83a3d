import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

test("no built script imports a worker's entry, which WebKit would run twice", () => {
  const assets = join(import.meta.dirname, '../../dist/app/assets');
  const code = readdirSync(assets)
    .filter((name) => name.endsWith('.js'))
    .map((name) => readFileSync(join(assets, name), 'utf8'))
    .join('\n');
  const entries = Array.from(code.matchAll(/new Worker\([^;]{0,40}?([\w-]+-[\w-]{8}\.js)/g), ([, name]) => name);
  expect(entries.join()).toMatch(/^(?=.*runner-)(?=.*model-)/);
  expect(entries.filter((name) => code.includes(`"./${name}"`))).toEqual([]);
});
