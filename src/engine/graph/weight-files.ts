import { free } from '../../core/buffers';
import { bytesOf, elementCount, type Bytes, type Floats, type Tensor } from './tensor';

/**
 * The runtime asks a data file only for its `byteLength` and for a `subarray`, which it copies at once. So a weight
 * can wait in its stored form and be widened then, and a model is never held twice in fp32.
 */
class WidenedOnRead extends Uint8Array {
  constructor(
    private readonly floatCount: number,
    private readonly widen: () => Floats,
  ) {
    super();
  }

  override get byteLength(): number {
    return this.floatCount * Float32Array.BYTES_PER_ELEMENT;
  }

  override subarray(start?: number, end?: number): Bytes {
    return bytesOf(this.widen()).subarray(start, end);
  }
}

/** A graph's weights as the runtime takes them, a data file each. */
export class WeightFiles {
  readonly files: { path: string; data: Uint8Array }[] = [];
  private readonly buffers: ArrayBuffer[] = [];
  /** Serves every weight in turn, since fresh memory costs more than widening does. */
  private scratch = new Float32Array(0);

  get totalBytes(): number {
    return this.files.reduce((sum, { data }) => sum + data.byteLength, 0);
  }

  /** Returns the new file's path. */
  async add(tensor: Tensor): Promise<string> {
    const data = await this.read(tensor);
    const path = `weights-${this.files.length}`;
    this.files.push({ path, data });
    return path;
  }

  /** Call it once the runtime has its own copy. */
  release(): void {
    free([...this.buffers, this.scratch.buffer]);
  }

  private async read(tensor: Tensor): Promise<Uint8Array> {
    const narrow = await tensor.readNarrow?.();
    const stored = narrow?.stored ?? (await tensor.read());
    this.buffers.push(stored.buffer);
    if (!narrow) return stored;
    const count = elementCount(tensor.dims);
    if (count > this.scratch.length) this.scratch = new Float32Array(count);
    return new WidenedOnRead(count, () => narrow.widenInto(this.scratch.subarray(0, count)));
  }
}
