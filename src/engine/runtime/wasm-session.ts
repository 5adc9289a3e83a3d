import { input, INPUTS, poolInput, poolOutput, SCORES } from '../graph/contract';
import type { Feeds, InputName, PackedFile } from '../graph/contract';
import { poolIndices } from '../graph/pack';
import { DataType, elementCount } from '../graph/tensor';
import type { Session } from './session';
import type { HeapTensor, WasmRuntime } from './wasm-runtime';

export class WasmSession implements Session {
  readonly keyAlignment = 1;
  private readonly session: number;
  private readonly shape: PackedFile['shape'];
  /** Of one head. */
  private readonly slotBytes: number;
  private readonly pools: number[];
  private slots = 0;

  constructor(
    private readonly runtime: WasmRuntime,
    { model, weights, shape }: PackedFile,
  ) {
    this.session = runtime.openSession(model, weights.files);
    this.shape = shape;
    this.slotBytes = shape.headSize * Float32Array.BYTES_PER_ELEMENT;
    this.pools = poolIndices(shape).map(() => runtime.allocate(0));
  }

  reserve(slots: number): void {
    if (slots <= this.slots) return;
    const { runtime, pools, shape } = this;
    const [oldBytes, newBytes] = [this.slots, slots].map((count) => count * this.slotBytes);
    pools.forEach((old, pool) => {
      const grown = runtime.allocate(shape.keyHeads * newBytes);
      for (let head = 0; head < shape.keyHeads; head++) {
        const [from, to] = [old + head * oldBytes, grown + head * newBytes];
        runtime.heap.fill(0, to, to + this.slotBytes).copyWithin(to, from, from + oldBytes);
      }
      runtime.free(old);
      pools[pool] = grown;
    });
    this.slots = slots;
  }

  async run(feeds: Feeds): Promise<Float32Array> {
    const { runtime } = this;
    const floats = (address: number, ...dims: number[]): HeapTensor => {
      return { type: DataType.FLOAT, dims, address, bytes: elementCount(dims) * Float32Array.BYTES_PER_ELEMENT };
    };
    return runtime.withCopies((copy) => {
      const count = feeds.picks.data.length + 2 * feeds.scored_rows.data.length;
      const scores = floats(copy(new Float32Array(count)), count);
      const inputs: Record<string, HeapTensor> = {};
      const outputs: Record<string, HeapTensor> = { [SCORES]: scores };
      for (const [name, { data, dims }] of Object.entries(feeds) as [InputName, Feeds[InputName]][]) {
        inputs[input(name)] = { type: INPUTS[name].type, dims, address: copy(data), bytes: data.byteLength };
      }
      this.pools.forEach((address, pool) => {
        const tensor = floats(address, this.shape.keyHeads, this.slots, this.shape.headSize);
        inputs[poolInput(pool)] = outputs[poolOutput(pool)] = tensor;
      });
      runtime.run(this.session, inputs, outputs);
      return new Float32Array(runtime.heap.slice(scores.address, scores.address + scores.bytes).buffer);
    });
  }

  async dispose(): Promise<void> {
    for (const pool of this.pools.splice(0)) this.runtime.free(pool);
    this.runtime.closeSession(this.session);
  }
}
