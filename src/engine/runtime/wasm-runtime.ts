import { messageOf } from '../../core/errors';
import { RuntimeLost } from '../types';
import { BUILDS } from './binaries';

/**
 * ONNX Runtime's C interface, as its WASM-only build exports it (`lib/wasm/wasm-types.ts` in the package).
 * Its JavaScript interface copies every input at every call, which for the cached keys and values costs more
 * than the call's arithmetic. Here a tensor can point at memory that stays. Numbers are addresses or handles.
 */
interface OrtModule {
  readonly HEAPU8: Uint8Array;
  readonly HEAPU32: Uint32Array;
  _malloc(bytes: number): number;
  _free(address: number): void;
  UTF8ToString(address: number): string;
  mountExternalData(path: string, data: Uint8Array): void;
  unmountExternalData(): void;
  _OrtInit(threads: number, logLevel: number): number;
  _OrtGetLastError(code: number, message: number): number;
  _OrtCreateSessionOptions(...options: number[]): number;
  _OrtReleaseSessionOptions(options: number): number;
  _OrtCreateSession(model: number, bytes: number, options: number): number;
  _OrtReleaseSession(session: number): number;
  _OrtCreateTensor(type: number, data: number, bytes: number, dims: number, rank: number, location: number): number;
  _OrtReleaseTensor(tensor: number): number;
  _OrtRun(...sessionInputsOutputsOptions: number[]): number;
}

/** A tensor whose data is in the runtime's memory already. */
export interface HeapTensor {
  type: number;
  dims: readonly number[];
  address: number;
  bytes: number;
}

const LOG_ERRORS = 3;
const OPTIMISE_ALL = 99;
const ON_CPU = 1;

const outOfMemory = (): RuntimeLost =>
  new RuntimeLost('Memory ran out. Close other tabs, or choose a smaller model or a 4-bit file.');

export class WasmRuntime {
  constructor(private readonly ort: OrtModule) {}

  /** Read it anew after any allocation: growing the memory replaces the view. */
  get heap(): Uint8Array {
    return this.ort.HEAPU8;
  }

  allocate(bytes: number): number {
    const address = this.ort._malloc(Math.max(bytes, 1)) >>> 0;
    if (address === 0) throw outOfMemory();
    return address;
  }

  free(address: number): void {
    this.ort._free(address);
  }

  /** Runs `body` with a function that copies bytes into memory, and frees them all afterwards. */
  withCopies<T>(body: (copy: (data: ArrayBufferView) => number) => T): T {
    const addresses: number[] = [];
    try {
      return body((data) => {
        const address = this.allocate(data.byteLength);
        addresses.push(address);
        this.heap.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
        return address;
      });
    } catch (error) {
      // A trap leaves the runtime in no state to go on.
      if (typeof error === 'number' || error instanceof WebAssembly.RuntimeError)
        throw new RuntimeLost(messageOf(error));
      throw error;
    } finally {
      for (const address of addresses) this.free(address);
    }
  }

  openSession(model: Uint8Array, weights: readonly { path: string; data: Uint8Array }[]): number {
    const { ort } = this;
    // No arena and no memory pattern: shapes change with every call.
    const options = ort._OrtCreateSessionOptions(OPTIMISE_ALL, 0, 0, 0, 0, 0, 0, LOG_ERRORS, 0, 0);
    for (const { path, data } of weights) ort.mountExternalData(path, data);
    try {
      return this.withCopies((copy) => ort._OrtCreateSession(copy(model), model.length, options) || this.fail());
    } finally {
      ort.unmountExternalData();
      ort._OrtReleaseSessionOptions(options);
    }
  }

  closeSession(session: number): void {
    this.ort._OrtReleaseSession(session);
  }

  /** The runtime writes each output into the memory given for it. */
  run(session: number, inputs: Record<string, HeapTensor>, outputs: Record<string, HeapTensor>): void {
    const { ort } = this;
    const handles: number[] = [];
    this.withCopies((copy) => {
      const words = (values: readonly number[]): number => copy(Uint32Array.from(values));
      const names = (list: string[]): number => words(list.map((name) => copy(new TextEncoder().encode(`${name}\0`))));
      const tensors = (list: HeapTensor[]): number => {
        for (const { type, dims, address, bytes } of list) {
          handles.push(ort._OrtCreateTensor(type, address, bytes, words(dims), dims.length, ON_CPU) || this.fail());
        }
        return words(handles.slice(-list.length));
      };
      try {
        const [given, wanted] = [Object.keys(inputs), Object.keys(outputs)];
        const ins = [names(given), tensors(Object.values(inputs)), given.length];
        const outs = [names(wanted), wanted.length, tensors(Object.values(outputs))];
        if (ort._OrtRun(session, ...ins, ...outs, 0) !== 0) this.fail();
      } finally {
        for (const handle of handles) ort._OrtReleaseTensor(handle);
      }
    });
  }

  private fail(): never {
    const message = this.withCopies((copy) => {
      const fields = copy(new Uint32Array(2));
      this.ort._OrtGetLastError(fields, fields + 4);
      return this.ort.UTF8ToString(this.ort.HEAPU32[fields / 4 + 1]);
    });
    throw /bad_alloc|failed to allocate/i.test(message) ? outOfMemory() : new Error(`ONNX Runtime failed: ${message}`);
  }
}

let started: Promise<WasmRuntime> | undefined;

/** One runtime serves a worker, so the first caller's thread count holds. */
export function startWasm(threads: number): Promise<WasmRuntime> {
  return (started ??= (async () => {
    const { mjs, wasm } = BUILDS.wasm;
    const factory = (await import(/* @vite-ignore */ mjs)) as { default(options: object): Promise<OrtModule> };
    const ort = await factory.default({ numThreads: threads, locateFile: () => wasm });
    if (ort._OrtInit(threads, LOG_ERRORS) !== 0) throw new RuntimeLost('ONNX Runtime could not start.');
    return new WasmRuntime(ort);
  })());
}
