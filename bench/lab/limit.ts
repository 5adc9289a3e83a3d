import { Graph } from '../../src/engine/graph/graph';
import { serialise } from '../../src/engine/graph/serialise';
import { DataType, inlineTensor } from '../../src/engine/graph/tensor';
import { startWasm } from '../../src/engine/runtime/wasm-runtime';

const [INPUTS, OUTPUTS] = [576, 1536];
const ROW_COUNTS = [64, 128, 256, 512];
const TRIES = 40;

/** The most floating-point operations a second that the runtime's fp32 matrix product reaches, with weights in cache. */
export async function productLimit(threads: number): Promise<number> {
  const graph = new Graph(21);
  const weights = new Float32Array(INPUTS * OUTPUTS).map((_, index) => Math.sin(index));
  const matrix = graph.constant(inlineTensor(DataType.FLOAT, [INPUTS, OUTPUTS], weights));
  graph.redefine('product', graph.add('MatMul', ['rows', matrix]));
  const type = DataType.FLOAT;
  const ports = [{ name: 'rows', type, dims: ['rows', INPUTS] }];
  const file = await serialise(graph, ports, [{ name: 'product', type, dims: ['rows', OUTPUTS] }]);
  const runtime = await startWasm(threads);
  const session = runtime.openSession(file.model, file.weights.files);
  let best = 0;
  for (const rows of ROW_COUNTS) {
    const data = weights.subarray(0, rows * INPUTS);
    runtime.withCopies((copy) => {
      const tensor = { type, dims: [rows, INPUTS], address: copy(data), bytes: data.byteLength };
      const room = new Float32Array(rows * OUTPUTS);
      const product = { type, dims: [rows, OUTPUTS], address: copy(room), bytes: room.byteLength };
      const seconds = Array.from({ length: TRIES }, () => {
        const startedAt = performance.now();
        runtime.run(session, { rows: tensor }, { product });
        return (performance.now() - startedAt) / 1000;
      });
      best = Math.max(best, (2 * rows * INPUTS * OUTPUTS) / seconds.toSorted((a, b) => a - b)[TRIES / 2]);
    });
  }
  runtime.closeSession(session);
  return best;
}
