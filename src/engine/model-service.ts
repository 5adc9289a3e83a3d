import type { JsonObject, OnnxWeights, SafetensorsWeights } from '../core/model-files';
import { estimateParameters } from '../core/model-shape';
import { packedShape } from './config';
import { precisionOf } from './onnx/precision';
import { readOnnx, scoresDependOnNeighbours, Unpackable } from './onnx/read';
import { describeDecoder, openPacked } from './open-packed';
import { PlainModel } from './plain/plain-model';
import type { Path, PathOptions, Sequence, SequenceScore, TokenModel } from './token-model';

export interface OpenRequest extends Omit<PathOptions, 'onCall'> {
  config: JsonObject;
  weights: SafetensorsWeights | Omit<OnnxWeights, 'readData'>;
  path: Path;
}

/** Functions cannot be sent to a worker, so they come apart from the request, as a proxy. */
export type Callbacks = Pick<PathOptions, 'onCall'> & Partial<Pick<OnnxWeights, 'readData'>>;

/** The worker's side of `openApart`. */
export class ModelService {
  private opened?: TokenModel | PlainModel;
  private isDynamicInt8 = false;

  async open(request: OpenRequest, callbacks: Callbacks): Promise<Pick<TokenModel, 'window' | 'facts'>> {
    const { config, path, threads } = request;
    const onCall = (): void => void callbacks.onCall?.();
    const { readData } = callbacks as Required<Callbacks>;
    const weights = request.weights.format === 'onnx' ? { ...request.weights, readData } : request.weights;
    if (path.graph !== 'shipped' || weights.format !== 'onnx') {
      this.opened = await openPacked(await describeDecoder({ ...request, weights }), path, { ...request, onCall });
      return { window: this.opened.window, facts: this.opened.facts };
    }
    const shape = packedShape(config);
    const [file, { ShippedGraph }] = await Promise.all([readOnnx(weights), import('./plain/shipped-graph')]);
    const facts = { parameters: estimateParameters(config), precision: precisionOf(file) };
    this.isDynamicInt8 = scoresDependOnNeighbours(file);
    if (this.isDynamicInt8 && path.device === 'webgpu') {
      throw new Unpackable("dynamic int8 magnifies a GPU's rounding into other scores");
    }
    this.opened = new PlainModel(await ShippedGraph.open(file, shape, path, threads), onCall);
    return { window: shape.window, facts };
  }

  async tryResuming(): Promise<void> {
    if (!this.isDynamicInt8 && this.model instanceof PlainModel) await this.model.tryResuming();
  }

  score(sequence: Sequence): Promise<SequenceScore> {
    return this.model.score(sequence);
  }

  /** Only the plain path generates here: it can wait for `accept` to answer from another thread. */
  generate(prompt: number[], accept: (token: number) => boolean): Promise<void> {
    return this.model.generate(prompt, accept);
  }

  cancel(): void {
    this.model.cancel(new Error('Cancelled.'));
  }

  private get model(): TokenModel | PlainModel {
    if (!this.opened) throw new Error('No model is open.');
    return this.opened;
  }
}
