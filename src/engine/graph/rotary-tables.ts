import { computedTensor, elementCount, readFloats, type Tensor } from './tensor';

/** The cosine and sine tables, as [positions, pairs]. Angles are rounded to fp32, as PyTorch's are. */
export function rotaryTables(frequencies: Tensor, positions: number, amplitude = 1): Tensor[] {
  const pairs = elementCount(frequencies.dims);
  return [Math.cos, Math.sin].map((wave) =>
    computedTensor([positions, pairs], async () => {
      const radians = await readFloats(frequencies);
      return new Float32Array(positions * pairs).map(
        (_, index) => amplitude * wave(Math.fround(Math.floor(index / pairs) * radians[index % pairs])),
      );
    }),
  );
}
