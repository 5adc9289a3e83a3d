import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import * as fc from 'fast-check';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  CATALOGUE,
  DEFAULT_MODEL,
  describeModel,
  listCheckpoints,
  openModel,
  parseHubModel,
  searchHub,
} from '../../src/files';
import { flawOf } from '../../src/files/verify';
import { COMMIT, listen, sha256, startHub } from '../support/hub';
import { safetensorsBytes } from '../support/tiny-model';

const json = (value) => Buffer.from(JSON.stringify(value));
const WEIGHTS = Buffer.from(safetensorsBytes({ w: { shape: [4], values: new Float32Array(4) } }));
/** A version number, and a graph of three bytes. */
const GRAPH = Buffer.from([8, 9, 58, 3, 18, 1, 103]);
const BARE = { 'config.json': json({ model_type: 'llama' }), 'tokenizer.json': json({ model: {} }) };
const MODEL = { ...BARE, 'model.safetensors': WEIGHTS };
const HUB_MODEL = { source: { kind: 'hub', id: 'acme/tiny' } };

const folderOf = (name, files) => ({
  name,
  files: Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, new Blob([bytes])])),
});
const open = (files, { others = [], engine = undefined, ...choice } = {}) =>
  openModel(
    { source: { kind: 'folder', id: 'm' }, ...choice },
    { folders: [folderOf('m', files), ...others] },
    { engine },
  );

async function hubWith(files, options) {
  const hub = await startHub({ 'acme/tiny': files }, options);
  onTestFinished(hub.close);
  return hub;
}

beforeEach(() => void vi.stubGlobal('indexedDB', new IDBFactory()));

describe('a folder', () => {
  test('the exact weights run unless something else is asked for', async () => {
    const onnx = { 'onnx/model.onnx': GRAPH, 'onnx/model_q4.onnx': GRAPH, 'onnx/model_quantized.onnx': GRAPH };
    const chosen = async (files, choice) => (await open(files, choice)).weights.path ?? 'safetensors';
    expect(await chosen({ ...MODEL, ...onnx })).toBe('safetensors');
    expect(await chosen({ ...MODEL, ...onnx }, { dtype: 'fp32' })).toBe('safetensors');
    expect(await chosen({ ...MODEL, ...onnx }, { dtype: 'fp32', engine: 'plain' })).toBe('onnx/model.onnx');
    expect(await chosen({ ...MODEL, ...onnx }, { dtype: 'q8' })).toBe('onnx/model_quantized.onnx');
    expect(await chosen({ ...BARE, ...onnx })).toBe('onnx/model.onnx');
    expect(await chosen({ ...BARE, 'model_q4.onnx': GRAPH })).toBe('model_q4.onnx');
    await expect(open({ ...MODEL, ...onnx }, { dtype: 'fp16' })).rejects.toThrow('from: fp32, q8, q4.');
  });

  test('R7: data files are read beside the graph, and a missing one is named', async () => {
    const { weights } = await open({ ...BARE, 'onnx/model.onnx': GRAPH, 'onnx/model.onnx_data': 'abc' });
    expect(await (await weights.readData('model.onnx_data')).text()).toBe('abc');
    await expect(weights.readData('model.onnx_data_1')).rejects.toThrow('m has no onnx/model.onnx_data_1');
  });

  test.each([
    [{ ...MODEL, 'model.safetensors': WEIGHTS.subarray(0, -1) }, 'model.safetensors in m is cut off'],
    [{ ...BARE, 'model.onnx': GRAPH.subarray(0, -1) }, 'model.onnx in m is cut off'],
    [{ ...MODEL, 'tokenizer.json': '{"model' }, 'tokenizer.json in m is cut off'],
    [{ ...MODEL, 'model.safetensors': 'version https://git-lfs.github.com/spec/v1' }, 'git lfs pull'],
    [{ ...BARE, 'model-00001-of-00002.safetensors': WEIGHTS }, 'no model-00002-of-00002.safetensors'],
    [{ ...BARE, 'pytorch_model.bin': 'x' }, 'save_pretrained'],
    [{ 'tiny.Q4_K_M.gguf': 'x' }, 'only GGUF'],
    [{ 'config.json': '{}', 'model.safetensors': WEIGHTS }, '--tokenizer'],
  ])('a bad folder gets its cause and the next step: %#', (files, message) =>
    expect(open(files)).rejects.toThrow(message),
  );

  test('R17: a chat template is found in each of its places', async () => {
    const template = async (files) => (await open({ ...MODEL, ...files })).tokenizerConfig.chat_template;
    const inConfig = { 'tokenizer_config.json': json({ chat_template: 'config' }) };
    expect(await template({ 'chat_template.jinja': 'jinja' })).toBe('jinja');
    expect(await template({ 'chat_template.json': json({ chat_template: 'json' }) })).toBe('json');
    expect(await template(inConfig)).toBe('config');
    expect(await template({ ...inConfig, 'chat_template.jinja': 'jinja' })).toBe('jinja');
  });

  test('an adapter gets the base model that its config names, and that tokenizer', async () => {
    const config = { base_model_name_or_path: '/scratch/base/' };
    const adapter = { 'adapter_config.json': json(config), 'adapter_model.safetensors': WEIGHTS };
    const model = await open(adapter, { others: [folderOf('base', MODEL)] });
    expect(model.weights.adapter.config).toEqual(config);
    expect(Object.keys(await model.digests())).toEqual([...Object.keys(adapter), ...Object.keys(MODEL)].sort());
    await expect(open(adapter)).rejects.toThrow('--base');
  });

  test('it never replaces a Hub model of its name, be that a model, a tokenizer or a base', async () => {
    const [own, fetched] = ['own', 'hub'].map((origin) => {
      const marked = json({ model_type: 'llama', origin });
      const folder = folderOf('gpt2', { ...MODEL, 'config.json': marked, 'tokenizer.json': marked });
      return { ...folder, fromHub: origin === 'hub' };
    });
    const config = json({ base_model_name_or_path: 'gpt2' });
    const adapter = folderOf('lora', { 'adapter_config.json': config, 'adapter_model.safetensors': WEIGHTS });
    const [hub, folder] = ['hub', 'folder'].map((kind) => ({ kind, id: 'gpt2' }));
    for (const folders of [
      [own, fetched, adapter],
      [fetched, own, adapter],
    ]) {
      const choices = [{ source: hub }, { source: folder, tokenizer: hub }, { source: { kind: 'folder', id: 'lora' } }];
      const models = await Promise.all(choices.map((choice) => openModel(choice, { folders })));
      expect(models.map(({ config, tokenizer }) => `${config.origin} ${tokenizer.origin}`)).toEqual([
        'hub hub',
        'own hub',
        'hub hub',
      ]);
    }
  });

  test("checkpoints come in order of step, with their parent's tokenizer", async () => {
    const { 'tokenizer.json': tokenizer, ...saved } = MODEL;
    const entries = [1000, 200].flatMap((step) =>
      Object.entries(saved).map(([path, bytes]) => [`checkpoint-${step}/${path}`, bytes]),
    );
    const run = folderOf('run', { ...Object.fromEntries(entries), 'tokenizer.json': tokenizer });
    expect(listCheckpoints(run).map(({ folder }) => folder.name)).toEqual([
      'run/checkpoint-200',
      'run/checkpoint-1000',
    ]);
    const model = await openModel({ source: { kind: 'folder', id: 'run/checkpoint-200' } }, { folders: [run] });
    expect(model).toMatchObject({ name: 'run/checkpoint-200', step: 200, tokenizer: { model: {} } });
  });

  test('weights cut anywhere are noticed, and noise never throws', async () => {
    for (const [name, bytes] of [
      ['a.safetensors', WEIGHTS],
      ['a.onnx', GRAPH],
    ]) {
      for (let end = 0; end < bytes.length; end++)
        expect(await flawOf(name, new Blob([bytes.subarray(0, end)]))).toBeDefined();
      const property = fc.asyncProperty(fc.uint8Array(), async (noise) => void (await flawOf(name, new Blob([noise]))));
      await fc.assert(property, { seed: 1 });
    }
  });
});

describe('the Hub', () => {
  test('precisions and sizes are known before any weights are fetched', async () => {
    const hub = await hubWith({ ...MODEL, 'onnx/model_q4.onnx': GRAPH, 'onnx/model_q4.onnx_data': Buffer.alloc(100) });
    expect(await describeModel(HUB_MODEL, {}, hub)).toMatchObject({
      revision: COMMIT,
      licence: 'mit',
      config: { model_type: 'llama' },
      precisions: [
        { dtype: 'fp32', weightBytes: WEIGHTS.length },
        { dtype: 'q4', weightBytes: 107 },
      ],
    });
    expect(hub.requests.filter(({ url }) => /safetensors|onnx/.test(url))).toEqual([]);
  });

  test.each(['Hub', 'mirror'])('R11: a sharded model from the %s opens again with no request', async (origin) => {
    const index = json({ weight_map: { a: 'a.safetensors', b: 'b.safetensors' } });
    const hub = await hubWith({
      ...BARE,
      'model.safetensors.index.json': index,
      'a.safetensors': WEIGHTS,
      'b.safetensors': WEIGHTS,
    });
    const access = { mirror: origin === 'mirror' ? hub.url : undefined };
    await openModel(HUB_MODEL, access, { fetch: origin === 'mirror' ? fetch : hub.fetch });
    const model = await openModel(HUB_MODEL, access, { fetch: () => new Promise(() => {}) });
    expect(model.weights.shards).toHaveLength(2);
    expect((await model.digests())['b.safetensors']).toBe(sha256(WEIGHTS));
  });

  test("other weights under a catalogue model's commit are refused, from either kind of mirror", async () => {
    const [{ id, revision }] = CATALOGUE;
    const hub = await startHub({ [id]: MODEL });
    onTestFinished(hub.close);
    const placed = Object.entries(MODEL).map(([path, bytes]) => [
      `huggingface.co/${id}/resolve/${revision}/${path}`,
      bytes,
    ]);
    for (const mirror of [hub.url, folderOf('stick', Object.fromEntries(placed))]) {
      await expect(openModel(DEFAULT_MODEL, { mirror })).rejects.toThrow('published checksum');
    }
  });

  test('a gated model asks for a token, and opens with one', async () => {
    const hub = await hubWith(MODEL, { token: 'hf_secret' });
    await expect(openModel(HUB_MODEL, {}, hub)).rejects.toThrow(/gated.*token/);
    expect(await openModel(HUB_MODEL, { token: 'hf_secret' }, hub)).toMatchObject({ revision: COMMIT });
  });

  test('an unknown model is named', async () => {
    const choice = { source: { kind: 'hub', id: 'acme/none' } };
    await expect(openModel(choice, {}, await hubWith(MODEL))).rejects.toThrow('no model acme/none');
  });

  test('search keeps the models whose weights can be read', async () => {
    const hits = [
      { id: 'a/b', downloads: 5, tags: ['safetensors', 'license:mit'] },
      { id: 'a/c', tags: ['gguf'] },
    ];
    const hub = await listen((_, response) => response.end(JSON.stringify(hits)));
    onTestFinished(hub.close);
    expect(await searchHub('b & c', {}, hub)).toEqual([{ id: 'a/b', downloads: 5, licence: 'mit' }]);
    expect(hub.requests[0].url).toContain('search=b+%26+c');
  });

  test.each([
    [' a/b ', 'a/b', undefined],
    ['a/b@v1', 'a/b', 'v1'],
    ['https://huggingface.co/a/b/?library=x', 'a/b', undefined],
    ['hf.co/a/b/tree/main/onnx', 'a/b', undefined],
    ['https://huggingface.co/gpt2/blob/abc/config.json', 'gpt2', 'abc'],
    ['https://huggingface.co/a/b/tree/refs%2Fpr%2F3', 'a/b', 'refs/pr/3'],
  ])('%s names a model', (text, id, revision) => expect(parseHubModel(text)).toEqual({ kind: 'hub', id, revision }));

  test.each(['', '../x', 'a/b/c', 'a/b@../x', 'https://example.org/a/b', 'https://huggingface.co/datasets/a/b'])(
    '"%s" names none',
    (text) => expect(() => parseHubModel(text)).toThrow(/Hub/),
  );
});
