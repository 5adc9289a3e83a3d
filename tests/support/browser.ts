import { spawn } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ANY_WEBGPU_FLAGS, launchBrowser } from '../../src/cli/browser';
import { appRoute, folderRoute, startServer } from '../../src/cli/server';
import { ISOLATION_HEADERS } from '../../src/files/policy';
import { SERVED_MIRROR } from '../../src/files/mirror';

const ROOT = resolve(import.meta.dirname, '../..');
/** Debian's Chromium without its windows, which saves a test a fifth of its work. The command's tests do not use it. */
const HEADLESS_SHELL = '/usr/bin/chromium-headless-shell';
const program = !process.env.POCKET_EVAL_BROWSER && existsSync(HEADLESS_SHELL) ? HEADLESS_SHELL : undefined;
/** A test ends before it pays to optimise any WebAssembly but the hottest. */
export const SHORT_RUN_FLAG = '--js-flags=--wasm-tiering-budget=500000000';

/**
 * A Playwright context on an empty profile, or on the folder `profile`. Close it when done.
 * With `webgpu` it has WebGPU in software.
 */
export function launch({ webgpu = false, profile = undefined } = {}) {
  const gpuFlags = webgpu ? [...ANY_WEBGPU_FLAGS, '--use-webgpu-adapter=swiftshader'] : [];
  return launchBrowser({ profile, program, flags: [SHORT_RUN_FLAG, ...gpuFlags] });
}

/**
 * Serves the built app at `url`, and the folder `mirror` at `mirrorUrl`. Close it when done.
 * Without `isolated` it sends no special headers, like a static host.
 */
export async function serveApp({ base = '/', isolated = true, mirror = undefined, routes = {}, port = 0 } = {}) {
  const noServedMirror = { [base + SERVED_MIRROR.notice]: async (_path, _request, response) => response.end('{}') };
  const server = await startServer(
    {
      ...routes,
      ...noServedMirror,
      ...(mirror && { '/mirror/': folderRoute(mirror) }),
      [base]: appRoute(join(ROOT, 'dist/app')),
    },
    { port, headers: isolated ? ISOLATION_HEADERS : {} },
  );
  // Without the slash it is the address of `serve --mirror`, which the page forgets when the server does not offer it.
  return { url: new URL(base, server.url).href, mirrorUrl: `${server.url}mirror/`, close: server.close };
}

/** The address, from the built page, of the module that exports `createPythonRunner`. */
export function pythonModule() {
  const assets = join(ROOT, 'dist/app/assets');
  const isIt = (name) => name.startsWith('python-') && statSync(join(assets, name)).size > 1e5;
  return `./assets/${readdirSync(assets).find(isIt)}`;
}

/** Starts the built command. `ended` resolves with its exit `code`, `stdout` and `stderr`. */
export function startCommand(args, { cwd = ROOT, env = {} } = {}) {
  const child = spawn(process.execPath, [join(ROOT, 'bin/pocket-eval.js'), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return { child, output, ended: new Promise((done) => child.on('close', (code) => done({ code, ...output }))) };
}

export const runCommand = (args, options) => startCommand(args, options).ended;
