import { DataType } from '../graph/tensor';
import { nodesOf, tensorsOf, type OnnxFile } from './read';

export function precisionOf({ main }: OnnxFile): string {
  const nodes = nodesOf(main);
  const halves = tensorsOf(main).some(({ dataType }) => dataType === DataType.FLOAT16);
  const blocks = nodes.find(({ opType }) => opType === 'MatMulNBits');
  if (blocks) return `q${blocks.attribute.find(({ name }) => name === 'bits')?.i ?? 4}${halves ? 'f16' : ''}`;
  if (nodes.some(({ opType }) => opType === 'MatMulBnb4')) return 'bnb4';
  if (nodes.some(({ opType }) => /Integer|Quantize|quantize/.test(opType))) return 'q8';
  return halves ? 'fp16' : 'fp32';
}
