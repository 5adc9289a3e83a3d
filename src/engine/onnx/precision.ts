import type { ModelFiles } from '../../core/model-files';
import { DataType } from '../graph/tensor';
import { nodesOf, readOnnx, tensorsOf } from './read';

/** A file's name gives its precision, except that exporters call any graph `model.onnx`. */
export async function precisionOf({ dtype, weights }: Pick<ModelFiles, 'dtype' | 'weights'>): Promise<string> {
  if (weights.format !== 'onnx' || dtype !== 'fp32') return dtype;
  const { main, bytes } = await readOnnx(weights);
  const nodes = nodesOf(main);
  const halves = tensorsOf(main).some(({ dataType }) => dataType === DataType.FLOAT16);
  bytes.buffer.transfer?.(0);
  const blocks = nodes.find(({ opType }) => opType === 'MatMulNBits');
  if (blocks) return `q${blocks.attribute.find(({ name }) => name === 'bits')?.i ?? 4}${halves ? 'f16' : ''}`;
  if (nodes.some(({ opType }) => opType === 'MatMulBnb4')) return 'bnb4';
  if (nodes.some(({ opType }) => /Integer|Quantize|quantize/.test(opType))) return 'q8';
  return halves ? 'fp16' : 'fp32';
}
