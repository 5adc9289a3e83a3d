import wasmUrl from 'pyodide/pyodide.asm.wasm?url';
import standardLibraryUrl from 'pyodide/python_stdlib.zip?url';
import * as v from 'valibot';
import workerSource from 'virtual:python-worker';
import { messageOf, UserError } from '../core/errors';
import { PYTHON_STATUSES, type PythonJob, type PythonRunner, type PythonVerdict } from '../core/python';
import { Fence, type FencedWorker } from './fence';
import type { TestOutcome } from './interpreter';

/** The reference's limit on wall time. A browser cannot measure CPU time. */
const TIME_LIMIT_SECONDS = 40;
const START_LIMIT_SECONDS = 120;
/** The frame and its spare worker hold over 100 MB, so they go when no program has come for this long. */
const IDLE_SECONDS = 60;
const MAX_DETAIL_LENGTH = 2000;

/** A program can make its worker answer anything. */
const OutcomeSchema = v.fallback(
  v.object({
    status: v.picklist(PYTHON_STATUSES),
    detail: v.optional(v.pipe(v.string(), v.maxLength(MAX_DETAIL_LENGTH))),
  }),
  { status: 'failed', detail: 'The program stopped Python before the tests ended.' },
);

/** Runs programs one at a time, each in a new worker. It loads nothing before the first, and frees itself when idle. */
export function createPythonRunner(timeLimitSeconds = TIME_LIMIT_SECONDS): PythonRunner {
  const workers = new WorkerSupply();
  let queue: Promise<unknown> = Promise.resolve();
  let idleTimer: ReturnType<typeof setTimeout> | undefined;

  async function runAlone({ reply, entryPoint, tests, numpy }: PythonJob): Promise<PythonVerdict> {
    clearTimeout(idleTimer);
    let worker: FencedWorker | undefined;
    try {
      worker = await workers.take();
      const { interpreter } = worker;
      await started(interpreter.prepare(numpy));
      const code = await started(interpreter.findCode(reply, entryPoint));
      const testing = interpreter.runTests(code, entryPoint, tests).catch(() => undefined);
      const outcome = await within<TestOutcome>(timeLimitSeconds, testing.then(checkedOutcome), () => {
        // The program may have taken the frame's whole process down, spare worker included.
        workers.close();
        return { status: 'timed-out', detail: `The tests did not end within ${timeLimitSeconds} seconds.` };
      });
      return { ...outcome, code };
    } catch (error) {
      workers.close();
      throw new UserError(`Python could not be started: ${messageOf(error)} Reload the page and resume the run.`);
    } finally {
      worker?.end();
      idleTimer = setTimeout(() => workers.close(), IDLE_SECONDS * 1000);
    }
  }

  return {
    run(job) {
      const verdict = queue.then(() => runAlone(job));
      queue = verdict.catch(() => undefined);
      return verdict;
    },
  };
}

function checkedOutcome(answer: unknown): TestOutcome {
  return v.parse(OutcomeSchema, answer);
}

/** Keeps one worker starting ahead of need. */
class WorkerSupply {
  #snapshot?: Blob;
  #fence?: Fence;
  #spare?: FencedWorker;

  /** The caller ends the worker. */
  async take(): Promise<FencedWorker> {
    const fence = this.#fence ?? (await this.#open());
    const worker = this.#spare ?? fence.startWorker();
    this.#spare = fence.startWorker();
    return worker;
  }

  close(): void {
    this.#spare?.end();
    this.#fence?.close();
    this.#spare = this.#fence = undefined;
  }

  async #open(): Promise<Fence> {
    const runtime = await downloadRuntime();
    const fence = (this.#fence = new Fence(workerSource));
    fence.keep(runtime);
    if (!this.#snapshot) {
      const first = fence.startWorker();
      this.#snapshot = await started(first.interpreter.makeSnapshot());
      first.end();
    }
    fence.keep({ snapshot: this.#snapshot });
    return fence;
  }
}

async function downloadRuntime(): Promise<Record<'wasm' | 'standardLibrary', Blob>> {
  const [wasm, standardLibrary] = await Promise.all(
    [wasmUrl, standardLibraryUrl].map(async (url) => {
      const response = await fetch(url);
      if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
      return response.blob();
    }),
  );
  return { wasm, standardLibrary };
}

function started<T>(step: Promise<T>): Promise<T> {
  return within(START_LIMIT_SECONDS, step, () => {
    throw new Error(`its worker gave no answer in ${START_LIMIT_SECONDS} seconds.`);
  });
}

async function within<T>(seconds: number, work: Promise<T>, whenLate: () => T): Promise<T> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, seconds * 1000))).then(whenLate);
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}
