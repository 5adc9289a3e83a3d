import * as v from 'valibot';
import { SettingsSchema } from '../../src/core/recipe';
import { loadModel } from '../../src/engine';
import type { LoadedModel } from '../../src/engine/types';
import { openModel } from '../../src/files';
import type { Baseline } from './baseline';
import { countGpuTraffic, type GpuTraffic } from './gpu-traffic';
import { productLimit } from './limit';
import { answerItem, timed, type ItemWork, type Timed } from './work';

/** A folder that the lab's server offers under `/files/<name>/`. */
export interface ServedFolder {
  name: string;
  paths: string[];
}

export interface LabSettings extends v.InferInput<typeof SettingsSchema> {
  /** Never stop early, so that every side writes the same number of tokens. */
  endless?: boolean;
}

/** Runs the engine, or its yardstick, in a worker with nothing else around it. */
export class Lab {
  private model?: LoadedModel;
  private baseline?: Baseline;
  private traffic?: GpuTraffic;

  async open({ name, paths }: ServedFolder, settings: LabSettings): Promise<Pick<LoadedModel, 'info' | 'runtime'>> {
    const previous = this.model;
    const blobs = await Promise.all(
      paths.map(async (path) => [path, await (await fetch(`/files/${name}/${path}`)).blob()]),
    );
    const folders = [{ name, files: Object.fromEntries(blobs) }];
    const files = await openModel({ source: { kind: 'folder', id: name } }, { folders }, { engine: settings.engine });
    if (settings.endless) {
      files.generationConfig.eos_token_id = [];
      delete files.tokenizerConfig.eos_token;
    }
    this.model = await loadModel(files, { settings: v.parse(SettingsSchema, settings) });
    // Closed last, so that the GPU device and its compiled shaders carry over.
    await previous?.dispose();
    return { info: this.model.info, runtime: this.model.runtime };
  }

  async openBaseline({ name, paths }: ServedFolder, device: 'wasm' | 'webgpu'): Promise<void> {
    const { Baseline } = await import('./baseline');
    this.baseline = await Baseline.open(name, paths.includes('onnx/model.onnx') ? 'onnx' : '', device);
  }

  /** Our engine gets all items at once, as from the runner; the yardstick one after another. */
  answer(items: ItemWork[]): Promise<Timed> {
    const { model, baseline } = this;
    return timed(async () => {
      if (model) return Promise.all(items.map((work) => answerItem(model, work)));
      if (!baseline) throw new Error('No model is open.');
      const answers = [];
      for (const work of items) answers.push(await baseline.answer(work));
      return answers;
    });
  }

  async gpuTraffic(items: ItemWork[]): Promise<Timed & GpuTraffic> {
    const traffic = (this.traffic ??= countGpuTraffic());
    Object.assign(traffic, { dispatches: 0, uploadedBytes: 0, readBytes: 0, readBacks: 0 });
    return { ...(await this.answer(items)), ...traffic };
  }

  productLimit(): Promise<number> {
    return productLimit(navigator.hardwareConcurrency);
  }
}
