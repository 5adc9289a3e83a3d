import type { RemoteFile } from './benchmark';

/** The build that this release of Pyodide pins. Pyodide's npm package leaves it out. */
export const NUMPY_WHEEL = {
  url: 'https://cdn.jsdelivr.net/pyodide/v314.0.8/full/numpy-2.4.6-cp314-cp314-pyemscripten_2026_0_wasm32.whl',
  sha256: 'a292c1f5d7d8a2208cd5e94fc467604c131cabcd2fc14fed6eefde121e7fabdf',
} satisfies RemoteFile;

export interface PythonJob {
  /** A model's whole reply. Taking the code from it needs Python's own parser. */
  reply: string;
  /** The function that the tests call. */
  entryPoint: string;
  tests: string;
  /** The bytes of `NUMPY_WHEEL`, after a verdict of `needs-numpy`. */
  numpy?: Uint8Array<ArrayBuffer>;
}

/** `out-of-stack`: the browser's stack ended before Python's recursion limit, so the program may well be right. */
export const PYTHON_STATUSES = ['passed', 'failed', 'no-code', 'timed-out', 'out-of-stack', 'needs-numpy'] as const;

export interface PythonVerdict {
  status: (typeof PYTHON_STATUSES)[number];
  /** What was taken from the reply. */
  code: string;
  /** The failing test, or the limit that was hit. */
  detail?: string;
}

/** Runs untrusted code. It rejects only when we, and not the program, are at fault. */
export interface PythonRunner {
  run(job: PythonJob): Promise<PythonVerdict>;
}
