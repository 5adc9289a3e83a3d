import { create, toBinary } from '@bufbuild/protobuf';
import { env, LlamaForCausalLM, LogLevel, Tensor } from '@huggingface/transformers';
import type { PretrainedConfig, PreTrainedModel } from '@huggingface/transformers';
import { ModelProtoSchema, StringStringEntryProtoSchema, TensorProto_DataLocation as DataLocation } from 'onnx-buf';
import { UserError } from '../../core/errors';
import type { ModelShape } from '../../core/model-shape';
import { free, readFreeable } from '../../core/buffers';
import type { Port } from '../graph/graph';
import { bytesOf, DataType, decodeFloats, elementCount } from '../graph/tensor';
import { inputsOf, KEPT_LOGITS, nodesOf, tensorsOf, type OnnxFile } from '../onnx/read';
import type { Gpu } from '../runtime/gpu';
import { configureRuntime, sessionGpu } from '../runtime/js-interface';
import type { Path } from '../token-model';

/** What a model remembers of the tokens so far: keys and values, convolution windows, recurrent state. */
export interface State {
  length: number;
  tensors: Record<string, Tensor>;
}

interface Step {
  logits: Float32Array[];
  state: State;
}

const TOKEN_INPUTS = ['input_ids', 'attention_mask', 'position_ids', 'use_cache_branch'];
const MAX_BUFFER_BYTES = 2 ** 31 - 1;
const MIN_EXTERNAL_BYTES = 1024;
/** From 32 tokens on, the runtime's WebGPU attention is wrong where a subgroup has under 8 lanes. */
const [NARROW_SUBGROUP, NARROW_CALL_TOKENS] = [8, 31];
const SELF = 'shipped.onnx';

const nextName = (name: string): string => name.replace(/^past(_key_values)?/, 'present');

/** The same graph with its inline weights named by their place in the file, which spares the runtime two copies. */
function withoutInlineWeights({ model, main }: OnnxFile): Uint8Array<ArrayBuffer> {
  for (const tensor of tensorsOf(main)) {
    const { byteOffset, length } = tensor.rawData;
    if (length < MIN_EXTERNAL_BYTES) continue;
    const entries = Object.entries({ location: SELF, offset: String(byteOffset), length: String(length) });
    tensor.externalData = entries.map(([key, value]) => create(StringStringEntryProtoSchema, { key, value }));
    tensor.dataLocation = DataLocation.EXTERNAL;
    tensor.rawData = new Uint8Array();
  }
  return toBinary(ModelProtoSchema, model);
}

function emptyState({ name, type, dims }: Port, headSize: number): Tensor {
  const sizes = dims.map((dim, axis) => {
    if (typeof dim === 'number') return dim;
    if (axis === 0) return 1;
    return axis === 3 && !/past|seq/.test(dim) ? headSize : 0;
  });
  if (type === DataType.FLOAT) return new Tensor('float32', new Float32Array(elementCount(sizes)), sizes);
  if (type === DataType.FLOAT16) return new Tensor('float16', new Uint16Array(elementCount(sizes)), sizes);
  throw new UserError(
    `This ONNX file needs an input "${name}" that Pocket Eval cannot supply. Use a text-only export.`,
  );
}

/** An ONNX file as it was shipped, run by transformers.js. */
export class ShippedGraph {
  /** Whether the file hands back its state, so that a sequence can be continued. */
  readonly continues: boolean;

  private constructor(
    private readonly model: PreTrainedModel,
    private readonly inputs: Port[],
    outputs: string[],
    readonly start: State,
    private readonly gpu?: Gpu,
  ) {
    const names = Object.keys(start.tensors);
    this.continues = names.length > 0 && names.every((name) => outputs.includes(nextName(name)));
  }

  static async open(file: OnnxFile, shape: ModelShape, { device }: Path, threads: number): Promise<ShippedGraph> {
    const inputs = inputsOf(file.main);
    const outputs = file.main.output.map(({ name }) => name);
    if (!inputs.some(({ name }) => name === 'input_ids') || !outputs.includes('logits')) {
      throw new UserError(
        `${file.path} does not turn input_ids into logits. Use a text-generation export in one graph.`,
      );
    }
    const stateInputs = inputs.filter(({ name }) => !TOKEN_INPUTS.includes(name) && !KEPT_LOGITS.test(name));
    const start = {
      length: 0,
      tensors: Object.fromEntries(stateInputs.map((port) => [port.name, emptyState(port, shape.headSize)])),
    };
    const externalData = [{ path: SELF, data: file.bytes }];
    for (const [path, blob] of file.dataFiles) {
      if (blob.size > MAX_BUFFER_BYTES) throw new Error(`${path} is over 2 GB, which the plain path cannot load.`);
      externalData.push({ path, data: await readFreeable(blob) });
    }

    configureRuntime(device, threads);
    const graph = withoutInlineWeights(file);
    // The library asks for one file, the graph. Everything else is handed to it, so it fetches nothing.
    Object.assign(env, {
      allowLocalModels: false,
      useBrowserCache: false,
      useWasmCache: false,
      logLevel: LogLevel.ERROR,
    });
    env.fetch = async (url) =>
      String(url).endsWith('.onnx') ? new Response(graph) : new Response(null, { status: 404 });
    const onGpu = outputs.filter((name) => name.startsWith('present')).map((name) => [name, 'gpu-buffer']);
    // WebGPU's own are too rough for rotary angles.
    const waves = nodesOf(file.main).filter(({ opType }) => opType === 'Cos' || opType === 'Sin');
    // Llama's class is the library's plain decoder. The graph itself says what the model is.
    const model = await LlamaForCausalLM.from_pretrained('pocket-eval/shipped', {
      config: { model_type: 'llama', num_hidden_layers: 0 } as unknown as PretrainedConfig,
      device,
      dtype: 'fp32',
      session_options: {
        externalData,
        ...(device === 'webgpu' && {
          preferredOutputLocation: Object.fromEntries(onGpu),
          executionProviders: [{ name: 'webgpu', forceCpuNodeNames: waves.map(({ name }) => name) }],
        }),
      },
    });
    free(externalData.splice(0).map(({ data }) => data.buffer));
    return new ShippedGraph(model, inputs, outputs, start, device === 'webgpu' ? await sessionGpu() : undefined);
  }

  /** Feeds `tokens` after `state`, and returns the last `rows` rows of logits. The caller frees both states. */
  async forward(state: State, tokens: number[], rows: number): Promise<Step> {
    const narrow = (this.gpu?.device.adapterInfo.subgroupMinSize ?? Infinity) < NARROW_SUBGROUP;
    const later = narrow && this.continues ? tokens.slice(NARROW_CALL_TOKENS) : [];
    if (later.length === 0) return this.call(state, tokens, rows);
    const first = await this.call(state, tokens.slice(0, NARROW_CALL_TOKENS), Math.max(1, rows - later.length));
    const rest = await this.forward(first.state, later, Math.min(rows, later.length)).finally(() =>
      this.free(first.state),
    );
    return { logits: [...first.logits, ...rest.logits].slice(-rows), state: rest.state };
  }

  free(state: State): void {
    if (state !== this.start) for (const tensor of Object.values(state.tensors)) tensor.dispose();
  }

  private async call(state: State, tokens: number[], rows: number): Promise<Step> {
    const length = state.length + tokens.length;
    const row = (values: number[]): Tensor =>
      new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
    const kept = this.inputs.filter(({ name }) => KEPT_LOGITS.test(name));
    const merged = this.inputs.some(({ name }) => name === 'use_cache_branch');
    const feeds = {
      input_ids: row(tokens),
      attention_mask: row(Array<number>(length).fill(1)),
      position_ids: row(tokens.map((_, index) => state.length + index)),
      ...Object.fromEntries(kept.map(({ name }) => [name, new Tensor('int64', [BigInt(rows)], [])])),
      ...state.tensors,
      // The library takes a merged file's cached branch whenever this is given.
      past_key_values: merged && state.length === 0 ? undefined : state.tensors,
    };
    const run = (): Promise<Record<string, Tensor>> => this.model.forward(feeds);
    const outputs = await (this.gpu ? this.gpu.checked(run) : run());

    const { type, dims, data } = outputs.logits;
    const bytes = bytesOf(data as Float32Array<ArrayBuffer>);
    const values = decodeFloats(type === 'float16' ? DataType.FLOAT16 : DataType.FLOAT, bytes);
    const [, count, width] = dims;
    const logits = Array.from({ length: rows }, (_, index) =>
      values.subarray((count - rows + index) * width).subarray(0, width),
    );
    const names = this.continues ? Object.keys(state.tensors) : [];
    return {
      logits,
      state: { length, tensors: Object.fromEntries(names.map((name) => [name, outputs[nextName(name)]])) },
    };
  }
}
