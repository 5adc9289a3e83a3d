/** Pyodide as it runs inside the fence. Each worker serves one program and is then ended. */

import { loadPyodide, type Lockfile, type PyodideAPI } from 'pyodide';
import { info, packages } from 'pyodide/pyodide-lock.json';
import createPyodideModule from 'pyodide/pyodide.asm.mjs';
import type { PythonVerdict } from '../core/python';

export interface RuntimeBytes {
  wasm: ArrayBuffer;
  standardLibrary: ArrayBuffer;
  /** The memory of an interpreter that has started and run no program. Restoring it is far quicker than starting. */
  snapshot?: ArrayBuffer;
}

export type TestOutcome = Omit<PythonVerdict, 'code'>;

/** Half of the reference's 4 GiB, as objects are about half the size in a 32-bit Python. */
const MEMORY_LIMIT_BYTES = 2 ** 31;
const WASM_PAGE_BYTES = 65536;
const BASE_URL = 'pyodide:/';
const JUDGE_FOLDER = '/judge';
const JUDGE_FILES = import.meta.glob<string>('./judge/*.py', { query: '?raw', import: 'default', eager: true });

/** Imported once, into the snapshot: reading a module from the zipped library means compiling it. */
const PRELOAD = `
import sys
sys.path.append('${JUDGE_FOLDER}')
import find_code, run_tests
import bisect, cmath, collections, functools, heapq, itertools, math, operator, re, string, typing
`;

export class Interpreter {
  readonly #pyodide: Promise<PyodideAPI>;

  /** `onStarted` is called once the bytes are no longer needed, and before any program can run. */
  constructor(bytes: RuntimeBytes, onStarted: () => void) {
    this.#pyodide = start(bytes).finally(onStarted);
  }

  /** A blob, since taking this many bytes out of a message would block the page. */
  async makeSnapshot(): Promise<Blob> {
    const pyodide = await this.#pyodide;
    pyodide.FS.mkdir(JUDGE_FOLDER);
    for (const [path, source] of Object.entries(JUDGE_FILES)) {
      pyodide.FS.writeFile(path.replace('./judge', JUDGE_FOLDER), source);
    }
    pyodide.runPython(PRELOAD);
    return new Blob([pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer>]);
  }

  /** Resolves once a program can run. Anything that goes wrong up to here is our fault. */
  async prepare(numpy?: Uint8Array<ArrayBuffer>): Promise<void> {
    const pyodide = await this.#pyodide;
    if (!numpy) return;
    await withFiles({ [packages.numpy.file_name]: numpy }, () => pyodide.loadPackage('numpy'));
    pyodide.runPython('import numpy');
  }

  async findCode(reply: string, entryPoint: string): Promise<string> {
    const pyodide = await this.#pyodide;
    return pyodide.pyimport('find_code').find_code(reply, entryPoint);
  }

  async runTests(code: string, entryPoint: string, tests: string): Promise<TestOutcome> {
    const pyodide = await this.#pyodide;
    const { run_tests: runTests } = pyodide.pyimport('run_tests');
    const job = [code, entryPoint, tests];
    try {
      // Where the browser can switch stacks, the new one is about twice as deep as a worker's own.
      const [status, detail] = 'Suspending' in WebAssembly ? await runTests.callPromising(...job) : runTests(...job);
      return { status, detail };
    } catch (error) {
      // These pass through every handler in Python. Firefox says "too much recursion".
      const { message = '' } = error as Partial<Error>;
      if (/call stack|recursion/i.test(message)) {
        return { status: 'out-of-stack', detail: "The program recursed deeper than this browser's stack allows." };
      }
      return { status: 'failed', detail: `The program stopped Python before the tests ended. ${message}` };
    }
  }
}

async function start({ wasm, standardLibrary, snapshot }: RuntimeBytes): Promise<PyodideAPI> {
  limitMemory();
  // Streaming would copy the bytes several times, through the browser's main process.
  WebAssembly.instantiateStreaming = (_, imports) => WebAssembly.instantiate(wasm, imports);
  const pyodide = await withFiles({ 'python_stdlib.zip': standardLibrary }, () =>
    loadPyodide({
      indexURL: BASE_URL,
      packageBaseUrl: BASE_URL,
      lockFileContents: { info, packages: { numpy: packages.numpy } } as unknown as Lockfile,
      createPyodideModule,
      // Otherwise the order of a set of strings, and with it a verdict, would change from run to run.
      env: { PYTHONHASHSEED: '0' },
      stdin: () => null,
      _makeSnapshot: !snapshot,
      _loadSnapshot: snapshot,
    }),
  );
  const discard = { write: (bytes: Uint8Array): number => bytes.length };
  pyodide.setStdout(discard);
  pyodide.setStderr(discard);
  return pyodide;
}

/** Pyodide reads its files only through `fetch`, which the fence refuses, so it is answered from memory meanwhile. */
async function withFiles<T>(files: Record<string, BodyInit>, load: () => Promise<T>): Promise<T> {
  const realFetch = fetch;
  globalThis.fetch = async (url) => new Response(files[String(url).slice(BASE_URL.length)]);
  try {
    return await load();
  } finally {
    globalThis.fetch = realFetch;
  }
}

/** A refused growth reaches the program as a MemoryError. Pyodide has no setting for the limit. */
function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const wantedBytes = this.buffer.byteLength + pages * WASM_PAGE_BYTES;
    if (wantedBytes > MEMORY_LIMIT_BYTES) throw new RangeError('The memory limit is reached.');
    return grow.call(this, pages);
  };
}
