import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ItemWork } from './lab/work';

const CACHE = join(import.meta.dirname, '../.cache');
const ENVIRONMENT = join(CACHE, 'bench-python');
const PYTHON = join(ENVIRONMENT, 'bin/python');
/** The newest that ONNX Runtime's Python package is built for. */
const PYTHON_VERSION = readFileSync(join(import.meta.dirname, '../.python-version'), 'utf8').trim();
const PACKAGES = ['optimum-onnx', 'onnxruntime', 'transformers<4.58', 'accelerate', 'lm-eval==0.4.13'];

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: ['ignore', process.stderr, process.stderr] });
}

/** The folder of the model's optimum export. The first call installs PyTorch, optimum and lm-eval under `.cache`. */
export function optimumExport(modelFolder: string): string {
  const folder = join(CACHE, 'bench-export');
  if (existsSync(join(folder, 'model.onnx'))) return folder;
  if (!existsSync(PYTHON)) run(`python${PYTHON_VERSION}`, '-m', 'venv', ENVIRONMENT);
  run(PYTHON, '-m', 'pip', 'install', '--quiet', ...PACKAGES);
  run(
    join(ENVIRONMENT, 'bin/optimum-cli'),
    'export',
    'onnx',
    '-m',
    modelFolder,
    '--task',
    'text-generation-with-past',
    folder,
  );
  return folder;
}

/** lm-eval's seconds for each workload, or undefined where it is not installed. */
export function timeLmEval(modelFolder: string, workloads: ItemWork[][]): number[] | undefined {
  if (spawnSync(PYTHON, ['-c', 'import lm_eval']).status !== 0) return undefined;
  const script = join(import.meta.dirname, 'lm_eval_side.py');
  const output = execFileSync(PYTHON, [script, modelFolder], {
    input: JSON.stringify(workloads),
    encoding: 'utf8',
    stdio: 'pipe',
  });
  return JSON.parse(output.trimEnd().split('\n').at(-1) ?? '');
}
