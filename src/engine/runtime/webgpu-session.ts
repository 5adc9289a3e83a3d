import { InferenceSession, Tensor } from 'onnxruntime-web/webgpu';
import { input, poolInput, poolOutput, SCORES } from '../graph/contract';
import type { Feeds, InputName, PackedFile } from '../graph/contract';
import { poolIndices } from '../graph/pack';
import type { Gpu } from './gpu';
import type { Session } from './session';
import { configureRuntime, sessionGpu } from './js-interface';

export class WebGpuSession implements Session {
  /** Kernels then use their four-wide forms, and fewer of them have to be compiled. */
  readonly keyAlignment = 4;
  private pools: GPUBuffer[] = [];
  private slots = 0;

  private constructor(
    private readonly gpu: Gpu,
    private readonly session: InferenceSession,
    private readonly shape: PackedFile['shape'],
  ) {}

  static async open({ model, weights, shape }: PackedFile): Promise<WebGpuSession> {
    configureRuntime('webgpu', 1);
    const session = await InferenceSession.create(model, {
      executionProviders: ['webgpu'],
      externalData: weights.files,
      preferredOutputLocation: Object.fromEntries(poolIndices(shape).map((pool) => [poolOutput(pool), 'gpu-buffer'])),
      logSeverityLevel: 3,
    });
    return new WebGpuSession(await sessionGpu(), session, shape);
  }

  /** The buffers are made inside the next call, so that a failed allocation fails that call. */
  reserve(slots: number): void {
    this.slots = Math.max(this.slots, slots);
  }

  run(feeds: Feeds): Promise<Float32Array> {
    return this.gpu.checked(async () => {
      this.growPools();
      const inputs: Record<string, Tensor> = {};
      const outputs: Record<string, Tensor | null> = { [SCORES]: null };
      for (const [name, { data, dims }] of Object.entries(feeds)) {
        inputs[input(name as InputName)] = new Tensor(data as Float32Array, dims);
      }
      const dims = [this.shape.keyHeads, this.slots, this.shape.headSize];
      this.pools.forEach((buffer, pool) => {
        const tensor = Tensor.fromGpuBuffer(buffer, { dataType: 'float32', dims });
        inputs[poolInput(pool)] = outputs[poolOutput(pool)] = tensor;
      });
      return (await this.session.run(inputs, outputs))[SCORES].data as Float32Array;
    });
  }

  async dispose(): Promise<void> {
    for (const pool of this.pools.splice(0)) pool.destroy();
    await this.session.release();
  }

  private growPools(): void {
    const { keyHeads, headSize } = this.shape;
    const { device } = this.gpu;
    const headBytes = this.slots * headSize * Float32Array.BYTES_PER_ELEMENT;
    const size = keyHeads * headBytes;
    if (this.pools[0]?.size === size) return;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    this.pools = poolIndices(this.shape).map((pool) => {
      const grown = device.createBuffer({ size, usage });
      const old = this.pools.at(pool);
      if (!old) return grown;
      const encoder = device.createCommandEncoder();
      const oldBytes = old.size / keyHeads;
      for (let head = 0; head < keyHeads; head++) {
        encoder.copyBufferToBuffer(old, head * oldBytes, grown, head * headBytes, oldBytes);
      }
      device.queue.submit([encoder.finish()]);
      old.destroy();
      return grown;
    });
  }
}
