import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, run } from './shell.js';

const readManifest = (...parts) => JSON.parse(readFileSync(join(ROOT, ...parts, 'package.json'), 'utf8'));
const isInstalled = ([name, version]) =>
  existsSync(join(ROOT, 'node_modules', name, 'package.json')) &&
  readManifest('node_modules', name).version === version;

const { dependencies, devDependencies } = readManifest();
const lacking = Object.entries({ ...dependencies, ...devDependencies }).filter((entry) => !isInstalled(entry));

if (lacking.length > 0) {
  // npm ci would empty the folder that the link shares with other checkouts.
  if (lstatSync(join(ROOT, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    fail(`node_modules is a link, and lacks ${lacking.map(([name]) => name).join(', ')}. Run npm ci where it leads.`);
  }
  if (!run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])) {
    fail('The packages could not be installed. Check the connection, then run npm ci.');
  }
}
