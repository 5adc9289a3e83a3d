import { sha256 } from '@noble/hashes/sha2.js';
import { NUMPY_WHEEL } from '../core/python';

/**
 * All that runs in the frame: it keeps the runtime's files, and starts and ends workers for the page.
 * It is inline because the service worker does not serve a sandboxed frame, so a script file would fail offline.
 * Reading the bytes is much of a worker's start, so a worker gives them back in its first message, which it sends
 * before any program runs. No later message is heard.
 * While the frame holds a compiled module, Chromium reuses its code for every worker that compiles the same bytes.
 */
const FRAME_SCRIPT = `
const workers = new Map();
const kept = {};
const copies = [];
const read = async ([name, file]) => [name, await file.arrayBuffer()];
onmessage = async ({ source, data, ports }) => {
  if (source !== parent) return;
  Object.assign(kept, data.keep);
  if (data.keep?.wasm) self.compiled = kept.wasm.arrayBuffer().then(WebAssembly.compile);
  if (data.start) {
    const { workerUrl, ...runtime } = kept;
    const worker = new Worker(workerUrl, { type: 'module' });
    workers.set(data.start, worker);
    const copy = copies.pop() ?? Object.fromEntries(await Promise.all(Object.entries(runtime).map(read)));
    worker.postMessage(copy, [...ports, ...Object.values(copy)]);
    worker.addEventListener('message', ({ data }) => data.snapshot && copies.push(data), { once: true });
  }
  workers.get(data.end)?.terminate();
  workers.delete(data.end);
};
`;

const FRAME_SCRIPT_HASH = btoa(String.fromCharCode(...sha256(new TextEncoder().encode(FRAME_SCRIPT))));
const SCRIPT_SOURCES = [`'sha256-${FRAME_SCRIPT_HASH}'`, `'wasm-unsafe-eval'`];

/** What the page's Content-Security-Policy must allow for Python to run, since a `srcdoc` frame inherits it. */
export const PYTHON_POLICY_SOURCES = {
  'script-src': SCRIPT_SOURCES,
  'worker-src': ['data:'],
  /** For the page's own downloads. The frame's policy, below, allows no connection at all. */
  'connect-src': [NUMPY_WHEEL.url],
} as const;

const FRAME_POLICY = `default-src 'none'; script-src ${SCRIPT_SOURCES.join(' ')}; worker-src data:`;

export const FRAME_HTML = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${FRAME_POLICY}"><script>${FRAME_SCRIPT}</script>`;
