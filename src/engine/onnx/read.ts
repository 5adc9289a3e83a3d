import { fromBinary } from '@bufbuild/protobuf';
import { AttributeProto_AttributeType as AttributeType, ModelProtoSchema } from 'onnx-buf';
import type { AttributeProto, GraphProto, ModelProto, NodeProto, TensorProto, ValueInfoProto } from 'onnx-buf';
import { UserError } from '../../core/errors';
import type { OnnxWeights } from '../../core/model-files';
import { readFreeable } from '../../core/buffers';
import { Graph, type Attribute, type Attributes, type Port } from '../graph/graph';
import { blobTensor, DataType, elementCount, inlineTensor, type Bytes, type Tensor } from '../graph/tensor';

/** A valid graph that does not suit a path, so that the next one must run it. */
export class Unpackable extends Error {
  override name = 'Unpackable';
}

export interface OnnxFile {
  path: string;
  bytes: Bytes;
  model: ModelProto;
  main: GraphProto;
  /** By the location that the graph gives. */
  dataFiles: Map<string, Blob>;
}

const MAX_GRAPH_BYTES = 2 ** 31 - 1;
const BITS: Partial<Record<DataType, number>> = {
  [DataType.FLOAT]: 32,
  [DataType.FLOAT16]: 16,
  [DataType.BFLOAT16]: 16,
  [DataType.DOUBLE]: 64,
  [DataType.INT64]: 64,
  [DataType.INT16]: 16,
  [DataType.UINT16]: 16,
  [DataType.INT8]: 8,
  [DataType.UINT8]: 8,
  [DataType.BOOL]: 8,
  [DataType.INT32]: 32,
  [DataType.INT4]: 4,
  [DataType.UINT4]: 4,
};

/** The input by which some exports are told how many rows of logits to compute. */
export const KEPT_LOGITS = /^(num_)?logits_to_keep$/;

export const nodesOf = (graph: GraphProto): NodeProto[] =>
  graph.node.flatMap((node) => [node, ...node.attribute.flatMap(({ g }) => (g ? nodesOf(g) : []))]);

/** Dynamic int8 scales a whole call's activations together. */
export const scoresDependOnNeighbours = ({ main }: OnnxFile): boolean =>
  nodesOf(main).some(({ opType }) => opType.startsWith('DynamicQuantize'));

export function tensorsOf(graph: GraphProto): TensorProto[] {
  const attributes = graph.node.flatMap((node) => node.attribute);
  return [...graph.initializer, ...attributes.flatMap(({ t, g }) => (g ? tensorsOf(g) : (t ?? [])))];
}

const damaged = (path: string, cause: string): UserError =>
  new UserError(`${path} is damaged: ${cause}. Download or export it again.`);

const sizeBytes = (type: DataType, dims: number[]): number => Math.ceil((elementCount(dims) * (BITS[type] ?? 8)) / 8);

function externalPlace(tensor: TensorProto): { location: string; start: number; end: number } | undefined {
  const entry = (key: string): string | undefined => tensor.externalData.find((pair) => pair.key === key)?.value;
  const location = entry('location');
  if (location === undefined) return undefined;
  const start = Number(entry('offset') ?? 0);
  const ownBytes = sizeBytes(tensor.dataType as DataType, tensor.dims.map(Number));
  return { location, start, end: start + Number(entry('length') ?? ownBytes) };
}

function parse(bytes: Bytes, path: string): { model: ModelProto; main: GraphProto } {
  try {
    const model = fromBinary(ModelProtoSchema, bytes);
    if (model.graph && model.opsetImport.length > 0) return { model, main: model.graph };
  } catch {
    // Reported below, as is a file that ends before its graph does.
  }
  throw new UserError(`${path} is cut off or is not an ONNX model. Download or copy it again.`);
}

/** Parses the graph and finds its data files. Inline weights stay where they are in the file's bytes. */
export async function readOnnx({ path, graph, readData }: OnnxWeights): Promise<OnnxFile> {
  if (graph.size > MAX_GRAPH_BYTES) throw new UserError(`${path} is over 2 GB. Export it with external weights.`);
  const bytes = await readFreeable(graph);
  const { model, main } = parse(bytes, path);
  const dataFiles = new Map<string, Blob>();
  for (const tensor of tensorsOf(main)) {
    const place = externalPlace(tensor);
    if (!place) continue;
    if (!(place.start >= 0 && place.end >= place.start))
      throw damaged(path, `"${tensor.name}" has no place in its file`);
    const file = dataFiles.get(place.location) ?? (await readData(place.location));
    dataFiles.set(place.location, file);
    if (place.end > file.size) {
      throw new UserError(
        `${place.location} is cut off: it has ${file.size} bytes, and ${path} needs ${place.end} or more. ` +
          'Download or copy it again.',
      );
    }
  }
  return { path, bytes, model, main, dataFiles };
}

function inlineData({ dataType, rawData, ...lists }: TensorProto): ArrayBufferView<ArrayBuffer> {
  const type = dataType as DataType;
  if (rawData.length > 0) return rawData;
  if (type === DataType.FLOAT) return Float32Array.from(lists.floatData);
  if (type === DataType.DOUBLE) return Float64Array.from(lists.doubleData);
  if (type === DataType.INT64) return BigInt64Array.from(lists.int64Data);
  // Every narrower type is listed in 32-bit fields.
  const Narrow = BITS[type] === 32 ? Int32Array : BITS[type] === 16 ? Uint16Array : Uint8Array;
  return new Narrow(lists.int32Data);
}

function toTensor(proto: TensorProto, { path, dataFiles }: OnnxFile): Tensor {
  const type = proto.dataType as DataType;
  if (!BITS[type]) throw new Unpackable(`"${proto.name}" has a type that we do not read`);
  const dims = proto.dims.map(Number);
  const place = externalPlace(proto);
  const data = (place && dataFiles.get(place.location)?.slice(place.start, place.end)) ?? inlineData(proto);
  const storedBytes = data instanceof Blob ? data.size : data.byteLength;
  if (storedBytes !== sizeBytes(type, dims) || dims.some((dim) => dim < 0)) {
    throw damaged(path, `"${proto.name}" has the wrong size`);
  }
  return data instanceof Blob ? blobTensor(type, dims, data) : inlineTensor(type, dims, data);
}

function toAttribute(attribute: AttributeProto, file: OnnxFile): Attribute {
  if (attribute.t) return { tensor: toTensor(attribute.t, file) };
  switch (attribute.type) {
    case AttributeType.INT:
      return Number(attribute.i);
    case AttributeType.INTS:
      return attribute.ints.map(Number);
    case AttributeType.FLOAT:
      return { float: attribute.f };
    case AttributeType.FLOATS:
      return { floats: attribute.floats };
    case AttributeType.STRING:
      return new TextDecoder().decode(attribute.s);
    default:
      throw new Unpackable('it has loops or branches of its own');
  }
}

export function toPort({ name, type }: ValueInfoProto): Port {
  const tensor = type?.value.case === 'tensorType' ? type.value.value : undefined;
  const dims = tensor?.shape?.dim.map(({ value }) =>
    value.case === 'dimValue' ? Number(value.value) : (value.value ?? ''),
  );
  return { name, type: tensor?.elemType ?? DataType.UNDEFINED, dims: dims ?? [] };
}

/** The inputs that a caller must feed. Old files list their weights as inputs too. */
export function inputsOf({ input, initializer }: GraphProto): Port[] {
  const weights = new Set(initializer.map(({ name }) => name));
  return input.filter(({ name }) => !weights.has(name)).map(toPort);
}

function addNodes(graph: Graph, proto: GraphProto, file: OnnxFile): void {
  for (const tensor of proto.initializer) graph.constants.set(tensor.name, toTensor(tensor, file));
  for (const { opType: op, domain, input: inputs, output: outputs, attribute } of proto.node) {
    // A merged file holds two whole graphs. The one without a cache was traced on several tokens, as we feed.
    const branch =
      op === 'If' && inputs[0] === 'use_cache_branch' && attribute.find((a) => a.name === 'else_branch')?.g;
    if (branch) {
      if (branch.output.length !== outputs.length) throw damaged(file.path, 'a branch lacks some outputs');
      addNodes(graph, branch, file);
      outputs.forEach(
        (name, index) => name !== branch.output[index].name && graph.redefine(name, branch.output[index].name),
      );
      continue;
    }
    const attributes: Attributes = Object.fromEntries(attribute.map((each) => [each.name, toAttribute(each, file)]));
    const { value, to } = attributes;
    if (op === 'Constant' && typeof value === 'object' && 'tensor' in value)
      graph.constants.set(outputs[0], value.tensor);
    else {
      // Half precision overflows in several families, and not every device has it, so all arithmetic is fp32.
      if (op === 'Cast' && (to === DataType.FLOAT16 || to === DataType.BFLOAT16)) attributes.to = DataType.FLOAT;
      graph.insert({ op, domain, inputs, outputs, attributes });
    }
  }
}

/** Files need not list their nodes in order, but every value must have a source other than itself. */
function requireSources(graph: Graph, { path, main }: OnnxFile): void {
  const known = new Set(['', ...main.input.map(({ name }) => name), ...graph.constants.keys()]);
  const requireKnown = (name: string): void => {
    if (known.has(graph.source(name))) return;
    throw damaged(path, `"${name}" ${graph.producer(name) ? 'is computed from itself' : 'is never computed'}`);
  };
  const results = main.output.map(({ name }) => name);
  if (!results.includes('logits')) throw new Unpackable('it has no output named "logits"');
  for (const { inputs, outputs } of graph.nodesFor(results)) {
    inputs.forEach(requireKnown);
    for (const output of outputs) {
      if (output !== '' && known.has(output)) throw damaged(path, `"${output}" has two sources`);
      known.add(output);
    }
  }
  results.forEach(requireKnown);
}

/** The oldest operator set in which the operators that we add have their present form. */
const MIN_OPSET = 13;

export function toGraph(file: OnnxFile): Graph {
  const opset = Number(
    file.model.opsetImport.find(({ domain }) => domain === '' || domain === 'ai.onnx')?.version ?? 0,
  );
  if (opset < MIN_OPSET) throw new Unpackable(`its operator set, ${opset}, is older than ${MIN_OPSET}`);
  const graph = new Graph(opset);
  addNodes(graph, file.main, file);
  requireSources(graph, file);
  return graph;
}
