import { UserError } from '../../core/errors';
import { RuntimeLost } from '../types';

export function adapterName({ info }: GPUAdapter): string {
  return [info.vendor, info.architecture, info.description].filter(Boolean).join(' ') || 'unnamed';
}

export const noWebGpu = (): UserError =>
  new UserError('This browser offers no WebGPU adapter. Choose WASM as the device, or leave the choice automatic.');

const ERROR_KINDS: GPUErrorFilter[] = ['out-of-memory', 'validation', 'internal'];

/** Watches the runtime's device for errors, which the runtime itself only logs before it returns zeros. */
export class Gpu {
  private lost?: RuntimeLost;

  constructor(readonly device: GPUDevice) {
    void device.lost.then(({ message }) => (this.lost = new RuntimeLost(`The GPU was lost. ${message}`.trim())));
  }

  /** Fails if the GPU reports any error while `work` runs. */
  async checked<T>(work: () => Promise<T>): Promise<T> {
    if (this.lost) throw this.lost;
    for (const kind of ERROR_KINDS.toReversed()) this.device.pushErrorScope(kind);
    const [outcome] = await Promise.allSettled([work()]);
    const [outOfMemory, ...others] = await Promise.all(ERROR_KINDS.map(() => this.device.popErrorScope()));
    const error = others.find(Boolean);
    if (this.lost) throw this.lost;
    if (outOfMemory) throw new RuntimeLost(`The GPU ran out of memory. ${outOfMemory.message}`);
    if (error) throw new Error(`The GPU reported an error: ${error.message}`);
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }
}
