import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { benchApp, benchMemory } from './app';
import { benchCommand } from './command';
import { benchEngine } from './engine';
import { benchGpuTraffic } from './gpu';
import { benchLargeResults } from './large-results';
import { readModelFacts } from './model-facts';
import { FOLDER_MODEL, withApp } from './open-app';
import { openLab } from './open-lab';
import { benchPageRuns } from './page-runs';
import { optimumExport } from './python-tools';
import { WORKLOADS } from './workloads';

const PARTS = ['engine', 'gpu', 'app', 'page', 'results', 'command'];
const NAMES = WORKLOADS.map(({ name }) => name);
const mirror = join(import.meta.dirname, '../.cache/mirror');
const [MODEL, LARGER_MODEL] = ['HuggingFaceTB/SmolLM2-135M-Instruct', 'HuggingFaceTB/SmolLM2-360M-Instruct'];
const folderOf = (id: string): string => join(mirror, 'huggingface.co', id, 'resolve/main');
const modelFolder = folderOf(MODEL);

const options = new Command('npm run bench --')
  .addOption(new Option('--parts <parts...>').choices(PARTS).default(PARTS))
  .addOption(new Option('--workloads <names...>').choices(NAMES).default(NAMES))
  .addOption(new Option('--device <device>').choices(['wasm', 'webgpu']).default('wasm'))
  .option('--seed <number>', 'draws the items', Number, 1)
  .option('--model <folder>', 'other files of the same model for our side, such as its safetensors')
  .option('--export <folder>', "an ONNX export of the same model, in place of optimum's")
  .option('--alone', 'time our engine only', false)
  .parse()
  .opts<{
    parts: string[];
    workloads: string[];
    device: 'wasm' | 'webgpu';
    seed: number;
    model?: string;
    export?: string;
    alone: boolean;
  }>();

const larger = [LARGER_MODEL].filter((id) => existsSync(folderOf(id)));
const exportFolder = options.export ?? optimumExport(modelFolder);
const facts = readModelFacts(modelFolder);
const browser = await openLab();
try {
  if (options.parts.includes('engine')) {
    const workloads = WORKLOADS.filter(({ name }) => options.workloads.includes(name));
    const folders = { modelFolder, exportFolder, ownFolder: options.model ?? exportFolder };
    await benchEngine({ ...options, ...folders, browser, facts, mirror, workloads });
  }
  if (options.parts.includes('gpu')) await benchGpuTraffic(browser, mirror, options.seed);
} finally {
  await browser.close();
}
if (options.parts.includes('app')) {
  await withApp(mirror, (app) => benchMemory(app, MODEL, facts.weightBytes).then(() => benchApp(app)));
  for (const id of larger)
    await withApp(mirror, (app) => benchMemory(app, id, readModelFacts(folderOf(id)).weightBytes));
  await withApp(mirror, (app) => benchMemory(app, FOLDER_MODEL, facts.weightBytes), exportFolder);
}
if (options.parts.includes('page')) {
  const models = [MODEL, ...larger, ...(options.model ? [FOLDER_MODEL] : [])];
  await withApp(mirror, (app) => benchPageRuns(app, models), options.model);
}
if (options.parts.includes('results')) await withApp(mirror, (app) => benchLargeResults(app, mirror));
if (options.parts.includes('command')) {
  await benchCommand(mirror, [...larger, ...(options.model ? [options.model] : [])]);
}
