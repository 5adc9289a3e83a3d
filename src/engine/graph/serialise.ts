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
import { widenFloats, type Bytes, type Tensor } from './tensor';

/** Shapes and scalars must be inline, since the runtime reads them while it infers shapes. */
const MAX_INLINE_BYTES = 128;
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

/** Several at a time, so that widening one weight overlaps with waiting for the others. */
async function* readConstants(
  graph: Graph,
  values: string[],
): AsyncGenerator<{ name: string; tensor: Tensor; data: Bytes }> {
  const constants = [...new Set(values)].flatMap((name) => {
    const stored = graph.constants.get(name);
    return stored ? { name, tensor: widenFloats(stored) } : [];
  });
  while (constants.length > 0) {
    yield* await Promise.all(
      constants.splice(0, READS_AT_ONCE).map(async (each) => ({ ...each, data: await each.tensor.read() })),
    );
  }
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

  const weights: PackedFile['weights'] = [];
  const initializer: MessageInitShape<typeof TensorProtoSchema>[] = [];
  for await (const { name, tensor, data } of readConstants(
    graph,
    node.flatMap((each) => each.input),
  )) {
    const path = `weights-${weights.length}`;
    const external = { dataLocation: DataLocation.EXTERNAL, externalData: [{ key: 'location', value: path }] };
    const inline = data.length <= MAX_INLINE_BYTES;
    if (!inline) weights.push({ path, data });
    initializer.push({ ...tensorHead(tensor), name, ...(inline ? { rawData: data } : external) });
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
