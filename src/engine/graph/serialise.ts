import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  TensorProto_DataLocation as DataLocation,
  type AttributeProtoSchema,
  type TensorProtoSchema,
  type ValueInfoProtoSchema,
} from 'onnx-buf';
import type { PackedFile } from './contract';
import { MICROSOFT, type Attribute, type Graph, type Node, type Port } from './graph';
import { elementCount, widenFloats, type Tensor } from './tensor';
import { WeightFiles } from './weight-files';

/** Shapes and scalars must be inline, since the runtime reads them while it infers shapes. */
const MAX_INLINE_VALUES = 32;
const READS_AT_ONCE = 16;
const IR_VERSION = 10n;

function valueInfo({ name, type, dims }: Port): MessageInitShape<typeof ValueInfoProtoSchema> {
  const dim = dims.map((size) => ({
    value:
      typeof size === 'string'
        ? { case: 'dimParam' as const, value: size }
        : { case: 'dimValue' as const, value: BigInt(size) },
  }));
  return { name, type: { value: { case: 'tensorType', value: { elemType: type, shape: { dim } } } } };
}

const tensorHead = ({ type, dims }: Tensor): { dataType: number; dims: bigint[] } => ({
  dataType: type,
  dims: dims.map(BigInt),
});

async function attributeProto(name: string, value: Attribute): Promise<MessageInitShape<typeof AttributeProtoSchema>> {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
  if (typeof value === 'string') return { name, type: AttributeType.STRING, s: new TextEncoder().encode(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  if ('float' in value) return { name, type: AttributeType.FLOAT, f: value.float };
  if ('floats' in value) return { name, type: AttributeType.FLOATS, floats: value.floats };
  const tensor = widenFloats(value.tensor);
  return { name, type: AttributeType.TENSOR, t: { ...tensorHead(tensor), rawData: await tensor.read() } };
}

async function initializerOf(
  name: string,
  stored: Tensor,
  weights: WeightFiles,
): Promise<MessageInitShape<typeof TensorProtoSchema>> {
  const tensor = widenFloats(stored);
  const head = { ...tensorHead(tensor), name };
  if (elementCount(tensor.dims) <= MAX_INLINE_VALUES) return { ...head, rawData: await tensor.read() };
  const externalData = [{ key: 'location', value: await weights.add(tensor) }];
  return { ...head, dataLocation: DataLocation.EXTERNAL, externalData };
}

/** Writes the nodes that the outputs need. Every float becomes fp32, and each weight a data file of its own. */
export async function serialise(
  graph: Graph,
  inputs: Port[],
  outputs: Port[],
): Promise<Pick<PackedFile, 'model' | 'weights'>> {
  const nodes = graph.nodesFor(outputs.map(({ name }) => name));
  const named = outputs
    .filter(({ name }) => graph.source(name) !== name)
    .map(({ name }): Node => ({ op: 'Identity', inputs: [name], outputs: [name], attributes: {} }));
  const node = await Promise.all(
    [...nodes, ...named].map(async (each) => ({
      opType: each.op,
      domain: each.domain,
      input: each.inputs.map((name) => graph.source(name)),
      output: each.outputs,
      attribute: await Promise.all(Object.entries(each.attributes).map((entry) => attributeProto(...entry))),
    })),
  );

  const weights = new WeightFiles();
  const read = new Set(node.flatMap((each) => each.input));
  const constants = [...graph.constants].filter(([name]) => read.has(name));
  const initializer: MessageInitShape<typeof TensorProtoSchema>[] = [];
  while (constants.length > 0) {
    const some = constants.splice(0, READS_AT_ONCE);
    initializer.push(...(await Promise.all(some.map(([name, tensor]) => initializerOf(name, tensor, weights)))));
  }

  const model = create(ModelProtoSchema, {
    irVersion: IR_VERSION,
    opsetImport: [
      { domain: '', version: BigInt(graph.opset) },
      { domain: MICROSOFT, version: 1n },
    ],
    graph: { name: 'packed', node, initializer, input: inputs.map(valueInfo), output: outputs.map(valueInfo) },
  });
  return { model: toBinary(ModelProtoSchema, model), weights };
}
