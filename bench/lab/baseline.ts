import { AutoModelForCausalLM, AutoTokenizer, env, Tensor } from '@huggingface/transformers';
import type { PreTrainedModel, PreTrainedTokenizer } from '@huggingface/transformers';
import type { LikelihoodRequest } from '../../src/core/model';
import { configureRuntime } from '../../src/engine/runtime/js-interface';
import type { ItemAnswer, ItemWork } from './work';

function inputsFor(tokens: number[]): { input_ids: Tensor; attention_mask: Tensor } {
  const row = (values: number[]): Tensor => new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
  return { input_ids: row(tokens), attention_mask: row(tokens.map(() => 1)) };
}

function logProbability(logits: Float32Array, token: number): number {
  let [max, sum] = [-Infinity, 0];
  for (let i = 0; i < logits.length; i++) max = Math.max(max, logits[i]);
  for (let i = 0; i < logits.length; i++) sum += Math.exp(logits[i] - max);
  return logits[token] - max - Math.log(sum);
}

/** The yardstick: transformers.js as its documentation uses it, with none of our engine. */
export class Baseline {
  private constructor(
    private readonly model: PreTrainedModel,
    private readonly tokenizer: PreTrainedTokenizer,
  ) {}

  static async open(name: string, subfolder: string, device: 'wasm' | 'webgpu'): Promise<Baseline> {
    // The library loads the WebGPU build on any device.
    configureRuntime('webgpu', navigator.hardwareConcurrency);
    Object.assign(env, { allowLocalModels: true, allowRemoteModels: false, localModelPath: '/files/' });
    Object.assign(env, { useBrowserCache: false, useWasmCache: false });
    const model = await AutoModelForCausalLM.from_pretrained(name, { subfolder, device, dtype: 'fp32' });
    return new Baseline(model, await AutoTokenizer.from_pretrained(name));
  }

  async answer(work: ItemWork): Promise<ItemAnswer> {
    if ('requests' in work) return this.score(work.requests);
    const prompt = this.tokenizer.encode(work.prompt.text);
    const settings = { max_new_tokens: work.maxNewTokens, eos_token_id: [], do_sample: false };
    const output = (await this.model.generate({ ...inputsFor(prompt), ...settings })) as Tensor;
    const written = Array.from(output.data as BigInt64Array, Number).slice(prompt.length);
    return this.tokenizer.decode(written, { skip_special_tokens: true, clean_up_tokenization_spaces: false });
  }

  /** Choices that differ only in their last token, as letters do, share one forward pass. */
  private async score(requests: LikelihoodRequest[]): Promise<number[]> {
    let last: { key: string; logits: Tensor } | undefined;
    const sums: number[] = [];
    for (const { context, continuation } of requests) {
      const start = this.tokenizer.encode(context.trimEnd());
      const tokens = [...start, ...this.tokenizer.encode(context + continuation).slice(start.length)];
      const fed = tokens.slice(0, -1);
      if (last?.key !== fed.join()) {
        const { logits, ...cache } = (await this.model(inputsFor(fed))) as Record<string, Tensor>;
        for (const tensor of Object.values(cache)) tensor.dispose();
        last = { key: fed.join(), logits };
      }
      const [data, width] = [last.logits.data as Float32Array, last.logits.dims[2]];
      let sum = 0;
      for (let next = start.length; next < tokens.length; next++) {
        sum += logProbability(data.subarray((next - 1) * width, next * width), tokens[next]);
      }
      sums.push(sum);
    }
    return sums;
  }
}
