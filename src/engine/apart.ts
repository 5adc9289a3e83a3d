import { proxy, wrap } from 'comlink';
import { UserError } from '../core/errors';
import { Unpackable } from './onnx/read';
import type { Weights } from './open-packed';
import type { ModelService } from './model-service';
import type { Path, PathOptions, TokenModel } from './token-model';
import { RuntimeLost } from './types';

/** Crossing to another thread keeps an error's name, but not its class. */
function revive(error: unknown): unknown {
  const kinds = [UserError, RuntimeLost, Unpackable];
  const Known = kinds.find((kind) => error instanceof Error && error.name === new kind().name);
  return Known ? new Known((error as Error).message) : error;
}

/**
 * Opens a model in a worker of its own. Ending that worker is the only way to get WASM memory back, and the only
 * way to recover transformers.js, which fails every later call once one has failed.
 */
export async function openApart(
  { config, weights }: Weights,
  path: Path,
  { onCall, ...options }: PathOptions,
  reusePrefixes: boolean,
): Promise<TokenModel> {
  const worker = new Worker(new URL('../../workers/model.ts', import.meta.url), { type: 'module' });
  const service = wrap<ModelService>(worker);
  const waiting = new Set<(reason: unknown) => void>();
  const rejectAll = (reason: unknown): void => waiting.forEach((reject) => reject(reason));
  worker.onerror = ({ message }) => rejectAll(new RuntimeLost(`The model's worker stopped. ${message ?? ''}`.trim()));
  const ask = <T>(answer: Promise<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      waiting.add(reject);
      answer.then(resolve, (error: unknown) => reject(revive(error))).finally(() => waiting.delete(reject));
    });

  const sendable = weights.format === 'onnx' ? { ...weights, readData: undefined } : weights;
  const readData = weights.format === 'onnx' ? weights.readData : undefined;
  const callbacks = proxy({ onCall: () => onCall?.(), readData });
  try {
    const opened = await ask(service.open({ config, weights: sendable, path, ...options }, callbacks));
    const model: TokenModel = {
      ...opened,
      score: (sequence) => ask(service.score(sequence)),
      generate: (prompt, accept) => ask(service.generate(prompt, proxy(accept))),
      cancel: (reason) => {
        rejectAll(reason);
        void service.cancel();
      },
      dispose: async () => {
        rejectAll(new Error('The model was closed.'));
        worker.terminate();
      },
    };
    // Some exports fail on several tokens after a cache, and that failure spoils the worker.
    if (
      !reusePrefixes ||
      (await ask(service.tryResuming()).then(
        () => true,
        () => false,
      ))
    )
      return model;
  } catch (error) {
    worker.terminate();
    throw error;
  }
  worker.terminate();
  return openApart({ config, weights }, path, { onCall, ...options }, false);
}
