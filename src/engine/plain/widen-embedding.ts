import { create } from '@bufbuild/protobuf';
import { AttributeProto_AttributeType as AttributeType, TensorProto_DataLocation as DataLocation } from 'onnx-buf';
import { NodeProtoSchema, TensorProtoSchema } from 'onnx-buf';
import { widensOnWasm } from '../../files/memory-estimate';
import { dequantise } from '../graph/matrix';
import { DataType, type Bytes } from '../graph/tensor';
import { toGraph, type OnnxFile } from '../onnx/read';
import { quantisedTable } from '../onnx/weights';

const TABLE = 'pocket-embedding-table';
const ROWS = 'pocket-embedding-rows';

/**
 * The runtime that transformers.js loads has no `GatherBlockQuantized` for the CPU. This makes the file look its
 * tokens up in the same table as floats, and returns the data file that it then needs.
 */
export async function widenEmbedding(file: OnnxFile, hiddenSize: number): Promise<{ path: string; data: Bytes }[]> {
  const { node: nodes, initializer } = file.main;
  const index = nodes.findIndex(({ opType }) => opType === 'GatherBlockQuantized');
  if (index < 0) return [];
  const graph = toGraph(file);
  const lookup = graph.producer(nodes[index].output[0]);
  const matrix = lookup && quantisedTable(graph, lookup, hiddenSize);
  // While the runtime copies the table in, it exists twice.
  if (!matrix || !widensOnWasm(2 * matrix.inputs * matrix.outputs)) {
    throw new Error('its quantised embedding table needs WebGPU, or more memory than this device has');
  }

  const { tensor } = dequantise(matrix);
  const place = { dataLocation: DataLocation.EXTERNAL, externalData: [{ key: 'location', value: TABLE }] };
  const dims = tensor.dims.map(BigInt);
  initializer.push(create(TensorProtoSchema, { name: TABLE, dataType: DataType.FLOAT, dims, ...place }));
  const to = { name: 'to', type: AttributeType.INT, i: BigInt(matrix.scales.type) };
  nodes.splice(
    index,
    1,
    create(NodeProtoSchema, { opType: 'Gather', input: [TABLE, lookup.inputs[1]], output: [ROWS] }),
    create(NodeProtoSchema, { opType: 'Cast', input: [ROWS], output: lookup.outputs, attribute: [to] }),
  );
  return [{ path: TABLE, data: await tensor.read() }];
}
