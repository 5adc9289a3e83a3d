export interface GpuTraffic {
  dispatches: number;
  uploadedBytes: number;
  readBytes: number;
  readBacks: number;
}

function watch<T extends object, K extends keyof T>(
  prototype: T,
  method: K,
  see: (self: T, args: never) => void,
): void {
  const original = prototype[method] as (...args: unknown[]) => unknown;
  Object.assign(prototype, {
    [method](this: T, ...args: unknown[]): unknown {
      see(this, args as never);
      return original.apply(this, args);
    },
  });
}

/** Counts what this thread asks of any GPU from now on. The counts are the same on a software adapter. */
export function countGpuTraffic(): GpuTraffic {
  const traffic = { dispatches: 0, uploadedBytes: 0, readBytes: 0, readBacks: 0 };
  watch(GPUComputePassEncoder.prototype, 'dispatchWorkgroups', () => traffic.dispatches++);
  watch(
    GPUQueue.prototype,
    'writeBuffer',
    (_, [, , data, , size]: [unknown, unknown, ArrayBuffer, unknown, number?]) => {
      traffic.uploadedBytes += size ?? data.byteLength;
    },
  );
  watch(GPUDevice.prototype, 'createBuffer', (_, [{ mappedAtCreation, size }]: [GPUBufferDescriptor]) => {
    if (mappedAtCreation) traffic.uploadedBytes += size;
  });
  watch(GPUBuffer.prototype, 'mapAsync', (buffer, [mode, , size]: [number, unknown, number?]) => {
    if (mode !== GPUMapMode.READ) return;
    traffic.readBacks++;
    traffic.readBytes += size ?? buffer.size;
  });
  return traffic;
}
