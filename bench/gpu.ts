import { join } from 'node:path';
import type { GpuTraffic } from './lab/gpu-traffic';
import { readModelFacts } from './model-facts';
import type { LabBrowser } from './open-lab';
import { figure, printTable, times } from './table';
import { drawWork, WORKLOADS, type Workload } from './workloads';

/** A two-layer optimum export: software WebGPU would take hours on a real model, and counts grow with the layers alike. */
const TINY_EXPORT = join(import.meta.dirname, '../../shared/reference/tiny/onnx-plain');
const COUNTED = ['ARC-Easy', 'IFEval'];
const MEASURES: [keyof GpuTraffic, string][] = [
  ['dispatches', 'Dispatches'],
  ['uploadedBytes', 'Bytes uploaded'],
  ['readBytes', 'Bytes read back'],
  ['readBacks', 'Read-backs'],
];

/** `sides` holds our counts for each workload, then plain's. */
export function printTraffic(workloads: Workload[], sides: GpuTraffic[][]): void {
  printTable(
    ['WebGPU, for an item: ours, plain', ...MEASURES.map(([, label]) => label)],
    workloads.map(({ name, items }, index) => [
      name,
      ...MEASURES.map(([measure]) => {
        const [ours, plain] = sides.map((counts) => counts[index][measure] / items);
        return `${figure(ours)}, ${figure(plain)}: ${times(plain / ours)}`;
      }),
    ]),
  );
}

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
  printTraffic(workloads, sides);
}
