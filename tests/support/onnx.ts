import { readdirSync, readFileSync } from 'node:fs';
import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import { AttributeProto_AttributeType as AttributeType, TensorProto_DataType as DataType } from 'onnx-buf';
import { ModelProtoSchema, NodeProtoSchema, TensorProtoSchema, ValueInfoProtoSchema } from 'onnx-buf';
import * as ort from 'onnxruntime-web';
import { decodeFloats } from '../../src/engine/graph/tensor';
import { toPort } from '../../src/engine/onnx/read';
import { sharedPath } from './shared';

/** A tiny reference model to edit, with all its weights inline. */
export function openExport(name) {
  const folder = sharedPath('reference/tiny', name);
  const read = (file) => readFileSync(`${folder}/onnx/${file}`);
  const graphFile = readdirSync(`${folder}/onnx`).find((file) => file.endsWith('.onnx'));
  const model = fromBinary(ModelProtoSchema, read(graphFile));
  for (const weight of model.graph.initializer.filter(({ externalData }) => externalData.length > 0)) {
    const { location, offset, length } = Object.fromEntries(weight.externalData.map(({ key, value }) => [key, value]));
    const rawData = read(location).subarray(Number(offset), Number(offset) + Number(length));
    Object.assign(weight, { rawData, externalData: [], dataLocation: 0 });
  }
  model.graph.valueInfo = [];
  return { model, graph: model.graph, config: JSON.parse(readFileSync(`${folder}/config.json`, 'utf8')) };
}

export function exportFiles({ model, config }, readData) {
  const graph = new Blob([toBinary(ModelProtoSchema, model)]);
  return { config, weights: { format: 'onnx', path: 'model.onnx', graph, readData } };
}

export const nodesOf = (graph, op) => graph.node.filter(({ opType }) => opType === op);
export const producerOf = (graph, value) => graph.node.find(({ output }) => output.includes(value));
export const weightOf = (graph, value) => graph.initializer.find(({ name }) => name === value);
export const floatsOf = ({ dataType, rawData }) => decodeFloats(dataType, new Uint8Array(rawData));

function attributeOf(name, value) {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value.map(BigInt) };
  if ('float' in value) return { name, type: AttributeType.FLOAT, f: value.float };
  return { name, type: AttributeType.GRAPH, g: value };
}

export function setAttributes(node, attributes) {
  const attribute = Object.entries(attributes).map((entry) => attributeOf(...entry));
  const kept = node.attribute.filter(({ name }) => !(name in attributes));
  node.attribute = [...kept, ...create(NodeProtoSchema, { attribute }).attribute];
}

let named = 0;

/** Appends a node, out of order as converters leave them, and returns its output. `op` may start with a domain. */
export function addNode(graph, op, input, attributes = {}, output = [`edit/${named++}`]) {
  const [, domain, opType] = /^(?:(.*)\.)?(\w+)$/.exec(op);
  const node = create(NodeProtoSchema, { opType, domain, input, output });
  setAttributes(node, attributes);
  graph.node.push(node);
  return output[0];
}

export function addWeight(graph, dataType, dims, values) {
  const name = `edit/${named++}`;
  const rawData = new Uint8Array(values.buffer);
  graph.initializer.push(create(TensorProtoSchema, { name, dataType, dims: dims.map(BigInt), rawData }));
  return name;
}

export const addScalar = (graph, value) => addWeight(graph, DataType.FLOAT, [], Float32Array.of(value));
export const addIntegers = (graph, ...values) =>
  addWeight(graph, DataType.INT64, [values.length], BigInt64Array.from(values, BigInt));

export function addInput(graph, name, elemType, dims) {
  const dim = dims.map((size) => ({ value: { case: 'dimValue', value: BigInt(size) } }));
  const type = { value: { case: 'tensorType', value: { elemType, shape: { dim } } } };
  graph.input.push(create(ValueInfoProtoSchema, { name, type }));
}

/** Passes a node's first output through `change`, which is given its new name and returns another value. */
export function changeOutput(graph, node, change) {
  const [name] = node.output;
  node.output[0] = `edit/${named++}`;
  addNode(graph, 'Identity', [change(node.output[0])], {}, [name]);
}

function feedFor({ name, type, dims }, tokens, headSize) {
  const row = (values) => new ort.Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
  if (name === 'input_ids') return row(tokens);
  if (name === 'attention_mask') return row(tokens.map(() => 1));
  if (name === 'position_ids') return row([...tokens.keys()]);
  if (name === 'num_logits_to_keep') return new ort.Tensor('int64', [BigInt(tokens.length)], []);
  if (name === 'use_cache_branch') return new ort.Tensor('bool', [false], [1]);
  const empty = [1, dims[1], 0, typeof dims[3] === 'number' ? dims[3] : headSize];
  return type === DataType.FLOAT
    ? new ort.Tensor(new Float32Array(), empty)
    : new ort.Tensor('float16', new Uint16Array(), empty);
}

/** The log-likelihood of every token but the first, from the file as it is. */
export async function shippedScore({ model, graph, config }, tokens) {
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create(toBinary(ModelProtoSchema, model), { logSeverityLevel: 3 });
  const feeds = graph.input.map(toPort).map((port) => [port.name, feedFor(port, tokens, config.head_dim)]);
  const { logits } = await session.run(Object.fromEntries(feeds));
  await session.release();
  const { buffer, byteOffset, byteLength } = logits.data;
  const dataType = logits.type === 'float16' ? DataType.FLOAT16 : DataType.FLOAT;
  const values = floatsOf({ dataType, rawData: new Uint8Array(buffer, byteOffset, byteLength) });
  const width = logits.dims[2];
  return tokens.slice(1).reduce((sum, token, place) => {
    const row = values.subarray(place * width, (place + 1) * width);
    return sum + row[token] - Math.log(row.reduce((total, logit) => total + Math.exp(logit), 0));
  }, 0);
}
