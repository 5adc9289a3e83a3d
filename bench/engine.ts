import { printTraffic } from './gpu';
import type { GpuTraffic } from './lab/gpu-traffic';
import type { ItemAnswer, ItemWork, Timed } from './lab/work';
import type { LabBrowser } from './open-lab';
import { timeLmEval } from './python-tools';
import type { ModelFacts } from './model-facts';
import { figure, percent, printTable, times } from './table';
import { drawWork, NEW_TOKENS, type Workload } from './workloads';

export interface EngineBench {
  browser: LabBrowser;
  facts: ModelFacts;
  mirror: string;
  seed: number;
  workloads: Workload[];
  device: 'wasm' | 'webgpu';
  /** The safetensors, which lm-eval runs. */
  modelFolder: string;
  /** The ONNX export, which the yardstick runs. */
  exportFolder: string;
  /** What our engine runs. */
  ownFolder: string;
  /** Whether to time our engine alone. */
  alone: boolean;
}

const WRITING = { name: 'Writing', task: 'compute-constrained/ifeval', items: 16 };
/** Lets the browser finish compiling the runtime, on text that no workload shares. */
const WARM_UP: ItemWork[] = [
  { requests: [{ context: 'Warm up. '.repeat(20), continuation: 'Done.' }] },
  { prompt: { text: 'Count: 1, 2,' }, maxNewTokens: 8 },
];

function agreement(ours: ItemAnswer[], theirs: ItemAnswer[]): string {
  if (typeof ours[0] === 'string')
    return `${ours.filter((text, index) => text === theirs[index]).length} of ${ours.length} texts`;
  const [own, other] = [ours.flat(), theirs.flat()];
  return `within ${Math.max(...own.map((value, index) => Math.abs(Number(value) - Number(other[index])))).toFixed(5)}`;
}

const geometricMean = (values: number[]): number =>
  values.reduce((product, value) => product * value) ** (1 / values.length);

/** Times the workloads on our engine, on plain transformers.js and on lm-eval. */
export async function benchEngine(bench: EngineBench): Promise<void> {
  const { browser, facts, workloads, device } = bench;
  const draw = (workload: Workload): Promise<ItemWork[]> => drawWork(workload, bench.seed, bench.mirror, facts.text);
  const work = await Promise.all(workloads.map(draw));
  const writing = await draw(WRITING);

  const lab = await browser.fresh();
  const { runtime } = await lab.open(browser.serve(bench.ownFolder), { device, endless: true });
  const plainLab = bench.alone ? undefined : await browser.fresh(1);
  await plainLab?.openBaseline(browser.serve(bench.exportFolder), device);
  for (const side of [lab, plainLab]) await side?.answer(WARM_UP);

  // The sides and the limit take turns, since a shared machine's speed drifts over minutes.
  const [ours, plainTimings]: (Timed & GpuTraffic)[][] = [[], []];
  const shares: string[] = [];
  const limits: number[] = [];
  const shareOfLimit = async (operations: number, { seconds }: Timed): Promise<string> => {
    if (device !== 'wasm') return '';
    const limit = await lab.productLimit();
    limits.push(limit / 1e9);
    return percent(operations / seconds / limit);
  };
  for (const [index, items] of work.entries()) {
    ours.push(await lab.gpuTraffic(items));
    shares.push(await shareOfLimit(facts.operations(items), ours[index]));
    if (plainLab) plainTimings.push(await plainLab.gpuTraffic(items));
  }
  const plain = plainLab && plainTimings;
  await lab.answer(writing.map((item) => ({ ...item, maxNewTokens: 1 })));
  const written = await lab.answer(writing);
  const writingShare = await shareOfLimit(facts.operations(writing, true), written);
  await Promise.all([browser.fresh(0), browser.fresh(1)]);
  const native = bench.alone || device !== 'wasm' ? undefined : timeLmEval(bench.modelFolder, work);

  const ratios = (theirs?: number[]): number[] | undefined =>
    theirs?.map((seconds, index) => seconds / ours[index].seconds);
  const [overPlain, overNative] = [ratios(plain?.map(({ seconds }) => seconds)), ratios(native)];
  console.log(
    `The ${runtime.engine} graph on ${runtime.adapter ?? `WASM, ${runtime.threads} threads`}; seed ${bench.seed}.\n`,
  );
  printTable(
    ['Workload', 'Ours, s', 'Plain, s', 'lm-eval, s', 'Over plain', 'Over lm-eval', 'Share of limit', 'Same as plain'],
    [
      ...workloads.map(({ name, items }, index) => [
        `${name}, ${items}`,
        ...[ours[index].seconds, plain?.[index].seconds, native?.[index]].map(figure),
        times(overPlain?.[index]),
        times(overNative?.[index]),
        shares[index],
        plain ? agreement(ours[index].answers, plain[index].answers) : '',
      ]),
      ['Geometric mean', '', '', '', ...[overPlain, overNative].map((all) => times(all && geometricMean(all))), '', ''],
    ],
  );
  const rate = Math.round((writing.length * NEW_TOKENS) / written.seconds);
  console.log(`Writing for ${writing.length} prompts: ${rate} tokens/s ${writingShare}\n`);
  if (device === 'wasm') {
    console.log(
      `The matrix-product limit was ${figure(Math.min(...limits))} to ${figure(Math.max(...limits))} GFLOP/s.\n`,
    );
  } else if (plain) {
    printTraffic(workloads, [ours, plain]);
  }
}
