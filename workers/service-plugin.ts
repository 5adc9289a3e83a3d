import { createHash } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { build, type Plugin } from 'vite';
import { connectPolicy } from '../src/files/policy';
import { PYTHON_POLICY_SOURCES } from '../src/python/policy';
import type { Build } from './service-files';

const COMMAND_PAGE = 'command.html';

/**
 * The app's page narrows `connect-src` as it starts, when it knows the user's mirror, since a policy can never be
 * widened. The command's page gets all its files from the command, and needs no mirror.
 */
function policyOf(page: string): string {
  return [
    "default-src 'none'",
    `script-src 'self' ${PYTHON_POLICY_SOURCES['script-src'].join(' ')}`,
    `worker-src 'self' ${PYTHON_POLICY_SOURCES['worker-src'].join(' ')}`,
    "style-src 'self'",
    "img-src 'self' data: blob:",
    page === COMMAND_PAGE ? connectPolicy() : 'connect-src http: https:',
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
}

/** Gives each page its Content-Security-Policy, and writes `service.js` with the list of this build's files inside. */
export function serviceWorker(): Plugin {
  return {
    name: 'service-worker',
    apply: 'build',
    transformIndexHtml: (html, { filename }) =>
      html.replace(
        /<meta charset.*?>/,
        `$&\n    <meta http-equiv="Content-Security-Policy" content="${policyOf(basename(filename))}" />`,
      ),
    async writeBundle({ dir = '' }) {
      await build({
        configFile: false,
        publicDir: false,
        logLevel: 'warn',
        define: { THIS_BUILD: JSON.stringify(await describeBuild(dir)) },
        build: {
          outDir: dir,
          emptyOutDir: false,
          target: 'es2023',
          lib: {
            entry: resolve(import.meta.dirname, 'service.ts'),
            formats: ['iife'],
            name: 'service',
            fileName: () => 'service.js',
          },
        },
      });
    },
  };
}

/** With a digest of the files that keep their names, as a browser updates only when the worker's bytes change. */
async function describeBuild(folder: string): Promise<Build & { digest: string }> {
  const files: Build['files'] = {};
  const hash = createHash('sha256');
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    const found = await stat(join(folder, name));
    if (!found.isFile() || name === COMMAND_PAGE) continue;
    files[name.replaceAll('\\', '/')] = found.size;
    if (!name.startsWith('assets')) hash.update(await readFile(join(folder, name)));
  }
  const page = await readFile(join(folder, 'index.html'), 'utf8');
  const shell = Object.keys(files).filter((path) => page.includes(`"./${path}"`));
  const entry = shell.find((path) => page.includes(`src="./${path}"`));
  if (!entry) throw new Error('index.html names no script of this build.');
  return { files, shell, entry, digest: hash.digest('hex') };
}
