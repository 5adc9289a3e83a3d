import { input, INPUTS, poolInput, poolOutput, SCORES } from '../graph/contract';
import type { Feeds, InputName, PackedFile } from '../graph/contract';
import { poolIndices } from '../graph/pack';
import { DataType } from '../graph/tensor';
import type { Keep, Session } from './session';
import type { HeapTensor, WasmRuntime } from './wasm-runtime';

export class WasmSession implements Session {
  readonly keyAlignment = 1;
  private readonly session: number;
  private readonly shape: PackedFile['shape'];
  private readonly slotBytes: number;
  private readonly pools: number[];
  private slots = 0;

  constructor(
    private readonly runtime: WasmRuntime,
    { model, weights, shape }: PackedFile,
  ) {
    this.session = runtime.openSession(model, weights.splice(0));
    this.shape = shape;
    this.slotBytes = shape.keyHeads * shape.headSize * Float32Array.BYTES_PER_ELEMENT;
    this.pools = poolIndices(shape).map(() => runtime.allocate(0));
  }

  reserve(slots: number): void {
    if (slots <= this.slots) return;
    const { runtime, pools, slotBytes } = this;
    pools.forEach((old, pool) => {
      const grown = runtime.allocate(slots * slotBytes);
      runtime.heap.fill(0, grown, grown + slotBytes).copyWithin(grown, old, old + this.slots * slotBytes);
      runtime.free(old);
      pools[pool] = grown;
    });
    this.slots = slots;
  }

  async run(feeds: Feeds, keeps: readonly Keep[]): Promise<Float32Array> {
    const { runtime, pools, slotBytes } = this;
    const poolDims = [this.slots * this.shape.keyHeads, this.shape.headSize];
    const scoreBytes = 4 * (feeds.picks.data.length + 2 * feeds.scored_rows.data.length);
    return runtime.withCopies((copy) => {
      const inputs = Object.entries(feeds).map(([name, { data, dims }]): [string, HeapTensor] => [
        input(name as InputName),
        { type: INPUTS[name as InputName].type, dims, address: copy(data), bytes: data.byteLength },
      ]);
      pools.forEach((address, pool) => {
        inputs.push([
          poolInput(pool),
          { type: DataType.FLOAT, dims: poolDims, address, bytes: this.slots * slotBytes },
        ]);
      });
      const outputs = [SCORES, ...pools.map((_, pool) => poolOutput(pool))];
      return runtime.run(this.session, inputs, outputs, ([scores, ...fresh]) => {
        const { heap } = runtime;
        fresh.forEach((rows, pool) => {
          for (const { row, slot, count } of keeps) {
            heap.copyWithin(pools[pool] + slot * slotBytes, rows + row * slotBytes, rows + (row + count) * slotBytes);
          }
        });
        return new Float32Array(heap.slice(scores, scores + scoreBytes).buffer);
      });
    });
  }

  async dispose(): Promise<void> {
    for (const pool of this.pools.splice(0)) this.runtime.free(pool);
    this.runtime.closeSession(this.session);
  }
}
