import { join } from 'node:path';
import type { GpuTraffic } from './lab/gpu-traffic';
import { readModelFacts } from './model-facts';
import type { LabBrowser } from './open-lab';
import { printTable, times } from './table';
import { drawWork, WORKLOADS } from './workloads';

/** A two-layer optimum export: software WebGPU would take hours on a real model, and counts grow with the layers alike. */
const TINY_EXPORT = join(import.meta.dirname, '../../shared/reference/tiny/onnx-plain');
const COUNTED = ['ARC-Easy', 'IFEval'];
const MEASURES: [keyof GpuTraffic, string][] = [
  ['dispatches', 'Dispatches'],
  ['uploadedBytes', 'Bytes uploaded'],
  ['readBytes', 'Bytes read back'],
  ['readBacks', 'Read-backs'],
];

/** Counts what each side asks of the GPU for an item. */
export async function benchGpuTraffic(browser: LabBrowser, mirror: string, seed: number): Promise<void> {
  const workloads = WORKLOADS.filter(({ name }) => COUNTED.includes(name));
  const { text } = readModelFacts(TINY_EXPORT);
  const work = await Promise.all(workloads.map((workload) => drawWork(workload, seed, mirror, text)));
  const sides: GpuTraffic[][] = [];
  for (const side of ['ours', 'plain']) {
    const lab = await browser.fresh();
    const folder = browser.serve(TINY_EXPORT);
    await (side === 'ours'
      ? lab.open(folder, { device: 'webgpu', endless: true })
      : lab.openBaseline(folder, 'webgpu'));
    const counts: GpuTraffic[] = [];
    for (const items of work) counts.push(await lab.gpuTraffic(items));
    sides.push(counts);
  }
  printTable(
    ['WebGPU, for an item', 'Ours', 'Plain', 'Plain over ours'],
    workloads.flatMap(({ name, items }, index) =>
      MEASURES.map(([measure, label]) => {
        const [ours, plain] = sides.map((counts) => counts[index][measure] / items);
        return [`${name}: ${label}`, ours.toFixed(1), plain.toFixed(1), times(plain / ours)];
      }),
    ),
  );
}
