import { mkdtempSync, openAsBlob, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { create, toBinary } from '@bufbuild/protobuf';
import * as fc from 'fast-check';
import { GraphProtoSchema, ModelProtoSchema, StringStringEntryProtoSchema } from 'onnx-buf';
import * as ort from 'onnxruntime-web';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openTokens } from '../support/engine';
import { UserError } from '../../src/core/errors';
import { ModelService } from '../../src/engine/model-service';
import { finishGraph, pack } from '../../src/engine/graph/pack';
import { DataType } from '../../src/engine/graph/tensor';
import { precisionOf } from '../../src/engine/onnx/precision';
import { readOnnx, Unpackable } from '../../src/engine/onnx/read';
import { describeDecoder } from '../../src/engine/open-packed';
import { widensOnWasm } from '../../src/files/memory-estimate';
import { addInput, addIntegers, addNode, addScalar, addWeight, changeOutput, setAttributes } from '../support/onnx';
import { exportFiles, floatsOf, nodesOf, openExport, producerOf, shippedScore, weightOf } from '../support/onnx';
import { sharedPath } from '../support/shared';
import { seededNumbers } from '../support/tiny-model';

vi.mock('../../src/files/memory-estimate', { spy: true });
// In Node.js the runtime finds its own files, once the address that transformers.js gives it is taken back.
vi.mock('../../src/engine/runtime/js-interface', () => ({
  configureRuntime: () => Object.assign(ort.env.wasm, { wasmPaths: undefined, numThreads: 1 }),
}));

const TOKENS = Array.from({ length: 24 }, (_, index) => ((7 * index * index + 13 * index) % 251) + 3);
const [VOCABULARY, HIDDEN] = [272, 64];

async function packedScore(files, { widen = true, tokens = TOKENS } = {}) {
  widensOnWasm.mockReturnValue(widen);
  const model = await openTokens(files);
  // A sibling in the same call, which a wrong mask or wrong positions would let through.
  const sibling = [...tokens.slice(0, 5), 9, 8, 7];
  const scores = await Promise.all(
    [sibling, tokens].map((each) => model.score({ tokens: each, scored: each.length - 1 })),
  );
  await model.dispose();
  return scores[1].loglikelihood;
}

/** On the plain path, with a second sequence waiting, so that a saved state is continued. */
async function plainScore(files) {
  // Given a runtime, transformers.js knows no device by name.
  vi.stubGlobal(Symbol.for('onnxruntime'), ort);
  // Its Node.js build loads a graph only through a cache on disk.
  const { env } = await import('@huggingface/transformers');
  const cacheDir = (env.cacheDir = mkdtempSync(join(tmpdir(), 'pocket-eval-graph-')));
  onTestFinished(() => rmSync(cacheDir, { recursive: true }));
  const service = new ModelService();
  await service.open({ ...files, path: { device: 'auto', graph: 'shipped' }, threads: 1 }, files.weights);
  await service.tryResuming();
  const start = { tokens: TOKENS.slice(0, 13), scored: 12 };
  const ends = [TOKENS, TOKENS.with(-1, 9)].map((tokens) => ({ tokens, scored: TOKENS.length - 13 }));
  const [first, second] = await Promise.all([start, ...ends].map((sequence) => service.score(sequence)));
  return first.loglikelihood + second.loglikelihood;
}

async function expectShippedScore(edited, options = {}) {
  const shipped = await shippedScore(edited, options.tokens ?? TOKENS);
  expect(Math.abs((await packedScore(exportFiles(edited), options)) - shipped)).toBeLessThan(
    options.tolerance ?? 0.002,
  );
  return shipped;
}

/** For an edit that changes the model: it must show in the score, or the comparison would prove nothing. */
async function expectEditFollowed(name, edit) {
  const edited = openExport(name);
  const before = await shippedScore(edited, TOKENS);
  edit(edited.graph);
  expect(Math.abs((await expectShippedScore(edited)) - before)).toBeGreaterThan(0.02);
}

const softcap = (graph, value, cap) => {
  const squashed = addNode(graph, 'Tanh', [addNode(graph, 'Div', [value, addScalar(graph, cap)])]);
  return addNode(graph, 'Mul', [squashed, addScalar(graph, cap)]);
};
const maskingNodes = (graph) => nodesOf(graph, 'Softmax').map(({ input }) => producerOf(graph, input[0]));

describe('GroupQueryAttention', () => {
  test.each([
    { softcap: { float: 1.5 } },
    { rotary_interleaved: 1 },
    { scale: { float: 0.7 } },
    { local_window_size: 3 },
  ])('with %j', (attributes) =>
    expectEditFollowed('onnx-gqa', (graph) => {
      setAttributes(nodesOf(graph, 'GroupQueryAttention')[1], attributes);
    }),
  );

  test('with a bias that hides padding', async () => {
    const edited = openExport('onnx-gqa');
    const { graph } = edited;
    const mask = addNode(graph, 'Cast', ['attention_mask'], { to: DataType.FLOAT });
    const hidden = addNode(graph, 'Mul', [addNode(graph, 'Sub', [addScalar(graph, 1), mask]), addScalar(graph, -1e9)]);
    const bias = addNode(graph, 'Expand', [hidden, addIntegers(graph, 1, 1, TOKENS.length, 1)]);
    for (const node of nodesOf(graph, 'GroupQueryAttention')) node.input[10] = bias;
    await expectShippedScore(edited);
  });
});

describe('attention that is spelled out', () => {
  test("with Gemma 2's softcaps", () =>
    expectEditFollowed('onnx-plain', (graph) => {
      for (const { input } of maskingNodes(graph)) input[0] = softcap(graph, input[0], 1.5);
      changeOutput(graph, producerOf(graph, 'logits'), (logits) => softcap(graph, logits, 4));
    }));

  test('as eager PyTorch has it: scaled after the product, with no guard against NaN', () =>
    expectEditFollowed('onnx-plain', (graph) => {
      for (const masking of maskingNodes(graph)) {
        const product = producerOf(graph, masking.input[0]);
        product.input = product.input.map((scaled) => producerOf(graph, scaled).input[0]);
        masking.input[0] = addNode(graph, 'Mul', [masking.input[0], addScalar(graph, 0.4)]);
      }
      for (const { output } of nodesOf(graph, 'IsNaN')) {
        const guard = graph.node.find(({ input }) => input[0] === output[0]);
        Object.assign(guard, { opType: 'Cast', input: [guard.input[2]] });
        setAttributes(guard, { to: DataType.FLOAT });
      }
    }));

  const rotations = (graph) => nodesOf(graph, 'Add').filter(({ name }) => /self_attn\/Add(_1)?$/.test(name));
  const unrotated = (graph, sum) => producerOf(graph, sum.input[0]).input[0];

  test('with only a part of each head rotated, as in GPT-NeoX', () =>
    expectEditFollowed('onnx-plain', (graph) => {
      const part = (value, from, to) =>
        addNode(graph, 'Slice', [value, ...[from, to, -1].map((bound) => addIntegers(graph, bound))]);
      for (const sum of rotations(graph)) {
        const join = (rotated) =>
          addNode(graph, 'Concat', [part(rotated, 0, 8), part(unrotated(graph, sum), 8, 16)], { axis: -1 });
        changeOutput(graph, sum, join);
      }
    }));

  test('a model with no positions outside its mask, as with ALiBi, is left to the plain path', async () => {
    const edited = openExport('onnx-plain');
    for (const sum of rotations(edited.graph)) changeOutput(edited.graph, sum, () => unrotated(edited.graph, sum));
    await expect(describeDecoder(exportFiles(edited))).rejects.toThrow(/mask carries its positions/);
  });

  test("a window is read from GPT-Neo's config, and one of an unknown family is left to the plain path", async () => {
    const edited = openExport('onnx-plain-window');
    const { sliding_window: size, layer_types: types, ...config } = edited.config;
    const kinds = Array.from({ length: config.num_hidden_layers }, (_, layer) =>
      types?.[layer] === 'full_attention' ? 'global' : 'local',
    );
    edited.config = { ...config, model_type: 'gpt_neo', window_size: size, attention_layers: kinds };
    await expectShippedScore(edited);
    edited.config = { ...config, model_type: 'starcoder2', sliding_window: size };
    await expect(describeDecoder(exportFiles(edited))).rejects.toThrow(/layers "sliding_window" applies to/);
  });
});

test.each(['onnx-plain', 'onnx-plain-2'])('%s merged under an If', async (name) => {
  const edited = openExport(name);
  const { graph } = edited;
  const branch = (prefix) => {
    const own = new Set(graph.node.flatMap(({ output }) => output));
    const renamed = (value) => (own.has(value) ? prefix + value : value);
    const node = graph.node.map((each) => ({
      ...each,
      input: each.input.map(renamed),
      output: each.output.map(renamed),
    }));
    return create(GraphProtoSchema, {
      name: prefix,
      node,
      output: graph.output.map((port) => ({ ...port, name: renamed(port.name) })),
    });
  };
  const branches = { then_branch: branch('cached/'), else_branch: branch('fresh/') };
  graph.node = [];
  addInput(graph, 'use_cache_branch', DataType.BOOL, [1]);
  addNode(
    graph,
    'If',
    ['use_cache_branch'],
    branches,
    graph.output.map((port) => port.name),
  );
  expect(await plainScore(exportFiles(edited))).toBeCloseTo(await expectShippedScore(edited), 3);
});

test('num_logits_to_keep', async () => {
  const edited = openExport('onnx-gqa');
  const { graph } = edited;
  addInput(graph, 'num_logits_to_keep', DataType.INT64, []);
  const start = addNode(graph, 'Unsqueeze', [addNode(graph, 'Neg', ['num_logits_to_keep']), addIntegers(graph, 0)]);
  const { input } = producerOf(graph, 'logits');
  input[0] = addNode(graph, 'Slice', [input[0], start, addIntegers(graph, 2 ** 40), addIntegers(graph, 1)]);
  expect(await plainScore(exportFiles(edited))).toBeCloseTo(await expectShippedScore(edited), 3);
});

test('R15: the plain path feeds and reads half floats', async () => {
  const files = exportFiles(openExport('onnx-gqa-q4f16'));
  expect(Math.abs((await plainScore(files)) - (await packedScore(files)))).toBeLessThan(0.05);
});

test('an fp16 file scores as the same weights do in fp32', async () => {
  const [half, full] = [openExport('onnx-gqa'), openExport('onnx-gqa')];
  // Drops the bits that fp16 lacks, and values too small for its normal range.
  const halfBits = (word) =>
    ((word >>> 23) & 255) < 113 ? 0 : ((word >>> 16) & 0x8000) | (((word & 0x7fffffff) >>> 13) - (112 << 10));
  half.graph.initializer.forEach((weight, index) => {
    const halves = Uint16Array.from(new Uint32Array(floatsOf(weight).buffer), halfBits);
    Object.assign(weight, { dataType: DataType.FLOAT16, rawData: new Uint8Array(halves.buffer) });
    full.graph.initializer[index].rawData = new Uint8Array(floatsOf(weight).buffer);
  });
  const toFloat = (logits) => addNode(half.graph, 'Cast', [logits], { to: DataType.FLOAT });
  changeOutput(half.graph, producerOf(half.graph, 'logits'), toFloat);
  expect(await packedScore(exportFiles(half))).toBeCloseTo(await shippedScore(full, TOKENS), 3);
});

describe('R7: weights in three data files', () => {
  const edited = openExport('onnx-gqa');
  const inline = exportFiles(edited);
  const data = {};
  edited.graph.initializer.forEach((weight, index) => {
    const location = `model.onnx_data${['', '_1', '_2'][index % 3]}`;
    const before = data[location] ?? new Blob();
    data[location] = new Blob([before, weight.rawData]);
    const place = Object.entries({ location, offset: before.size, length: weight.rawData.length });
    const externalData = place.map(([key, value]) =>
      create(StringStringEntryProtoSchema, { key, value: String(value) }),
    );
    Object.assign(weight, { externalData, dataLocation: 1, rawData: new Uint8Array() });
  });

  test('score as they do inline', async () => {
    const files = exportFiles(edited, async (name) => data[name]);
    expect(await packedScore(files)).toBe(await packedScore(inline));
    expect(await plainScore(files)).toBe(await plainScore(inline));
  });

  test('one that is cut off is named', async () => {
    const readData = async (name) => (name.endsWith('_1') ? data[name].slice(0, -1) : data[name]);
    await expect(describeDecoder(exportFiles(edited, readData))).rejects.toThrow(/^model.onnx_data_1 is cut off/);
  });

  test('one that is missing is asked for by name', async () => {
    const readData = async (name) => (name.endsWith('_2') ? Promise.reject(new UserError(`No ${name}`)) : data[name]);
    await expect(describeDecoder(exportFiles(edited, readData))).rejects.toThrow('No model.onnx_data_2');
  });
});

/** Random codes, scales and zero points of the given sizes. */
function randomWeights(graph) {
  const next = seededNumbers(3);
  const count = (dims) => dims.reduce((size, dim) => size * dim);
  return {
    codes: (type, ...dims) => {
      const length = type === DataType.UINT8 ? count(dims) : Math.ceil(count(dims) / 2);
      return addWeight(
        graph,
        type,
        dims,
        Uint8Array.from({ length }, () => 128 + 128 * next()),
      );
    },
    floats: (limit, ...dims) =>
      addWeight(
        graph,
        DataType.FLOAT,
        dims,
        Float32Array.from({ length: count(dims) }, () => limit * next()),
      ),
  };
}

/** Replaces the head by MatMulNBits with random weights. */
function quantiseHead(graph, { bits, blockSize, zeros, bias, outputs = VOCABULARY }) {
  const { codes, floats } = randomWeights(graph);
  const blocks = Math.ceil(HIDDEN / blockSize);
  const zeroPoints = {
    none: () => '',
    packed: () => codes(DataType.UINT8, outputs * Math.ceil((blocks * bits) / 8)),
    float: () => floats(8, outputs * blocks),
  };
  const head = producerOf(graph, 'logits');
  const weights = [
    codes(DataType.UINT8, outputs, blocks, (blockSize * bits) / 8),
    floats(2 ** -bits, outputs * blocks),
  ];
  const input = [head.input[0], ...weights, zeroPoints[zeros](), '', bias ? floats(1, outputs) : ''];
  Object.assign(head, { opType: 'MatMulNBits', domain: 'com.microsoft', input });
  setAttributes(head, { K: HIDDEN, N: outputs, bits, block_size: blockSize });
}

describe('quantised weights', () => {
  // A block of 64 leaves half a byte of zero points in each row, and one of 128 is half padding.
  test.each([
    { bits: 4, blockSize: 16, zeros: 'packed' },
    { bits: 4, blockSize: 64, zeros: 'packed', bias: true },
    { bits: 4, blockSize: 128, zeros: 'none' },
    { bits: 4, blockSize: 64, zeros: 'float' },
    { bits: 8, blockSize: 32, zeros: 'none' },
    { bits: 8, blockSize: 64, zeros: 'packed' },
  ])('MatMulNBits with %j, widened or not', async (layout) => {
    const edited = openExport('onnx-gqa');
    quantiseHead(edited.graph, layout);
    for (const widen of [true, false]) await expectShippedScore(edited, { widen });
  });

  test('a q4f16 file scores alike widened or not, and stays small when not', async () => {
    const files = exportFiles(openExport('onnx-gqa-q4f16'));
    expect(await packedScore(files, { widen: false })).toBeCloseTo(await packedScore(files), 3);
    const sizeBytes = async (widen) => (await pack(await describeDecoder(files), widen)).weights.totalBytes;
    expect(await sizeBytes(false)).toBeLessThan(await sizeBytes(true));
  });

  test.each(
    [
      ['INT4', 4],
      ['UINT4', 4],
      ['UINT8', 4],
      ['UINT8', 8],
    ].flatMap((kind) => [
      [...kind, 32, false],
      [...kind, 64, true],
    ]),
  )('an embedding table in %s, %d bits, blocks of %d, zero points: %s', async (typeName, bits, blockSize, hasZeros) => {
    const edited = openExport('onnx-gqa');
    const { codes, floats } = randomWeights(edited.graph);
    const type = DataType[typeName];
    const blocks = HIDDEN / blockSize;
    const table = (width) => codes(type, VOCABULARY, type === DataType.UINT8 ? Math.ceil((width * bits) / 8) : width);
    const lookup = edited.graph.node.find(({ input }) => input[1] === 'input_ids');
    const input = [
      table(HIDDEN),
      'input_ids',
      floats(2 ** -bits, VOCABULARY, blocks),
      ...(hasZeros ? [table(blocks)] : []),
    ];
    Object.assign(lookup, { opType: 'GatherBlockQuantized', domain: 'com.microsoft', input });
    setAttributes(lookup, { bits, block_size: blockSize, gather_axis: 0, quantize_axis: 1 });
    expect(await plainScore(exportFiles(edited))).toBeCloseTo(await expectShippedScore(edited), 3);
  });
});

describe('a head too large for one buffer', () => {
  const outputs = 140_000;
  const tokens = [5, 139_999, 70_100, 12, 69_000, 100_000];

  test.each([
    ['inputs first', true],
    ['tied to the embedding table', true],
    ['quantised', true],
    ['quantised', false],
  ])('%s, widened: %s', async (layout, widen) => {
    const edited = openExport('onnx-gqa');
    const { graph } = edited;
    const { floats } = randomWeights(graph);
    const table = floats(0.3, outputs, HIDDEN);
    graph.node.find(({ input }) => input[1] === 'input_ids').input[0] = table;
    graph.output.find(({ name }) => name === 'logits').type.value.value.shape = undefined;
    const { input } = producerOf(graph, 'logits');
    if (layout === 'quantised') quantiseHead(graph, { bits: 4, blockSize: 64, zeros: 'packed', outputs });
    else input[1] = layout === 'inputs first' ? floats(0.3, HIDDEN, outputs) : addNode(graph, 'Transpose', [table]);
    await expectShippedScore(edited, { tokens, widen });
  });
});

test("Llama 3.2's real graph rewrites to one in which every value has a source and no matrix is too large", async () => {
  const folder = sharedPath('onnx-graphs/Llama-3.2-3B-Instruct-ONNX');
  const config = JSON.parse(readFileSync(`${folder}/config.json`, 'utf8'));
  const zeros = (size) =>
    Object.create(Blob.prototype, { size: { value: size }, slice: { value: (start, end) => zeros(end - start) } });
  const weights = { format: 'onnx', path: 'model_q4.onnx', graph: await openAsBlob(`${folder}/model_q4.onnx`) };
  const decoder = await describeDecoder({ config, weights: { ...weights, readData: async () => zeros(2 ** 32) } });
  expect(decoder.parameters).toBe(3_212_749_824);

  const { graph } = decoder;
  const { inputs, outputs } = finishGraph(decoder, false);
  const nodes = graph.nodesFor(outputs.map(({ name }) => name));
  const known = new Set(['', ...inputs.map(({ name }) => name), ...graph.constants.keys()]);
  for (const node of nodes) {
    expect(node.inputs.filter((name) => !known.has(graph.source(name)))).toEqual([]);
    for (const name of node.outputs) known.add(name);
  }
  const ofKind = (...ops) => nodes.filter(({ op }) => ops.includes(op));
  expect([ofKind('Softmax').length, ofKind('GroupQueryAttention', 'Linear').length]).toEqual([28, 0]);
  const headPieces = ofKind('Gemm').map((node) => graph.tensor(node.inputs[1]).dims[0]);
  expect(headPieces.reduce((sum, rows) => sum + rows)).toBe(config.vocab_size);
  expect(Math.max(...headPieces) * config.hidden_size * 4).toBeLessThan(2 ** 26);
});

describe('a damaged file', () => {
  const packing = async (files) => pack(await describeDecoder(files), false);
  async function expectSentenceOrGraph(files) {
    const outcome = await packing(files).catch((error) => error);
    if (outcome instanceof Error && !(outcome instanceof UserError || outcome instanceof Unpackable)) throw outcome;
    expect(outcome.message ?? outcome.model).not.toHaveLength(0);
  }

  test.each(['Identity', 'Cast', 'Add'])('a cycle through %s is named', async (op) => {
    const edited = openExport('onnx-gqa');
    producerOf(edited.graph, 'logits').input[0] = addNode(edited.graph, op, ['loop'], { to: DataType.FLOAT }, ['loop']);
    await expect(packing(exportFiles(edited))).rejects.toThrow(/model.onnx is damaged: "loop" is computed from itself/);
  });

  test('a weight of the wrong size is named', async () => {
    const edited = openExport('onnx-gqa');
    weightOf(edited.graph, 'cos_cache').dims[0] = 10n ** 12n;
    await expect(packing(exportFiles(edited))).rejects.toThrow(/"cos_cache" has the wrong size/);
  });

  test.each(['onnx-gqa-q4', 'onnx-mha', 'onnx-plain'])(
    '%s with a wrong edge, operator or size gives a sentence or a graph',
    async (name) => {
      const edited = openExport(name);
      const nodes = edited.graph.node.filter(({ opType }) => opType !== 'Constant');
      const anyNode = fc.noBias(fc.nat(nodes.length - 1)).map((index) => nodes[index]);
      const changes = [
        (node, other, place) => ({ input: node.input.with(place % node.input.length, other.output[0]) }),
        (node, other, place) => ({ input: node.input.slice(0, place) }),
        (node, other) => ({ opType: other.opType }),
        (node, other) => ({ output: other.output }),
        (node, other, place) => ({
          attribute: node.attribute.map((each) => ({ ...each, i: [0n, -1n, 2n ** 40n][place] })),
        }),
      ];
      const property = fc.asyncProperty(
        fc.constantFrom(...changes),
        anyNode,
        anyNode,
        fc.nat(2),
        async (change, node, other, place) => {
          const before = { ...node };
          Object.assign(node, change(node, other, place));
          const files = exportFiles(edited);
          Object.assign(node, before);
          await expectSentenceOrGraph(files);
        },
      );
      await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
    },
  );

  test('a wrong byte or an early end gives a sentence or a graph', async () => {
    const edited = openExport('onnx-gqa-q4');
    const files = exportFiles(edited);
    const bytes = toBinary(ModelProtoSchema, edited.model);
    const property = fc.asyncProperty(fc.noBias(fc.nat(20_000)), fc.nat(255), fc.boolean(), (place, byte, cut) => {
      const graph = new Blob([cut ? bytes.subarray(0, place) : bytes.with(place, byte)]);
      return expectSentenceOrGraph({ ...files, weights: { ...files.weights, graph } });
    });
    await fc.assert(property, { seed: 1, numRuns: 100, endOnFailure: true });
  });
});

test.each([
  ['onnx-plain', 'fp32'],
  ['onnx-gqa-q4', 'q4'],
  ['onnx-gqa-q4f16', 'q4f16'],
  ['onnx-plain-int8', 'q8'],
])('%s, saved as model.onnx, is reported as %s', async (name, precision) => {
  expect(precisionOf(await readOnnx(exportFiles(openExport(name)).weights))).toBe(precision);
});
