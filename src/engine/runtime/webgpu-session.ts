import { InferenceSession, Tensor } from 'onnxruntime-web/webgpu';
import { input, poolInput, poolOutput, SCORES } from '../graph/contract';
import type { Feeds, InputName, PackedFile } from '../graph/contract';
import { poolIndices } from '../graph/pack';
import type { Gpu } from './gpu';
import type { Keep, Session } from './session';
import { configureWebBuild, sessionGpu } from './web-build';

export class WebGpuSession implements Session {
  /** Kernels then use their four-wide forms, and fewer of them have to be compiled. */
  readonly keyAlignment = 4;
  private readonly slotBytes: number;
  private pools: GPUBuffer[] = [];
  private slots = 0;

  private constructor(
    private readonly gpu: Gpu,
    private readonly session: InferenceSession,
    private readonly shape: PackedFile['shape'],
  ) {
    this.slotBytes = shape.keyHeads * shape.headSize * Float32Array.BYTES_PER_ELEMENT;
  }

  static async open({ model, weights, shape }: PackedFile): Promise<WebGpuSession> {
    configureWebBuild(1);
    const session = await InferenceSession.create(model, {
      executionProviders: ['webgpu'],
      externalData: weights.splice(0),
      preferredOutputLocation: Object.fromEntries(poolIndices(shape).map((pool) => [poolOutput(pool), 'gpu-buffer'])),
      logSeverityLevel: 3,
    });
    return new WebGpuSession(await sessionGpu(), session, shape);
  }

  /** The buffers are made inside the next call, so that a failed allocation fails that call. */
  reserve(slots: number): void {
    this.slots = Math.max(this.slots, slots);
  }

  run(feeds: Feeds, keeps: readonly Keep[]): Promise<Float32Array> {
    return this.gpu.checked(async () => {
      this.growPools();
      const { keyHeads, headSize } = this.shape;
      const inputs: Record<string, Tensor> = {};
      for (const [name, { data, dims }] of Object.entries(feeds)) {
        inputs[input(name as InputName)] = new Tensor(data as Float32Array, dims);
      }
      this.pools.forEach((buffer, pool) => {
        const dims = [this.slots * keyHeads, headSize];
        inputs[poolInput(pool)] = Tensor.fromGpuBuffer(buffer, { dataType: 'float32', dims });
      });
      const outputs = await this.session.run(inputs);
      this.copy((encoder) => {
        const { slotBytes } = this;
        this.pools.forEach((buffer, pool) => {
          const fresh = outputs[poolOutput(pool)].gpuBuffer;
          for (const { row, slot, count } of keeps) {
            encoder.copyBufferToBuffer(fresh, row * slotBytes, buffer, slot * slotBytes, count * slotBytes);
          }
        });
      });
      const scores = outputs[SCORES].data as Float32Array;
      for (const tensor of Object.values(outputs)) tensor.dispose();
      return scores;
    });
  }

  async dispose(): Promise<void> {
    for (const pool of this.pools.splice(0)) pool.destroy();
    await this.session.release();
  }

  private growPools(): void {
    const size = this.slots * this.slotBytes;
    if (this.pools[0]?.size === size) return;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    this.pools = poolIndices(this.shape).map((pool) => {
      const grown = this.gpu.device.createBuffer({ size, usage });
      const old = this.pools.at(pool);
      if (old) this.copy((encoder) => encoder.copyBufferToBuffer(old, 0, grown, 0, old.size));
      old?.destroy();
      return grown;
    });
  }

  private copy(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.gpu.device.createCommandEncoder();
    record(encoder);
    this.gpu.device.queue.submit([encoder.finish()]);
  }
}
