import type { ItemAnswer, ItemWork, Timed } from './lab/work';
import type { Lab } from './lab/lab';
import type { LabBrowser } from './open-lab';
import { timeLmEval } from './python-tools';
import type { ModelFacts } from './model-facts';
import { percent, printTable, times } from './table';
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
  /** The optimum export, which the yardstick runs. */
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

async function timeAll(lab: Lab, work: ItemWork[][]): Promise<Timed[]> {
  await lab.answer(WARM_UP);
  const timings: Timed[] = [];
  for (const items of work) timings.push(await lab.answer(items));
  return timings;
}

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

  let lab = await browser.fresh();
  const { runtime } = await lab.open(browser.serve(bench.ownFolder), { device, endless: true });
  const ours = await timeAll(lab, work);
  await lab.answer(writing.map((item) => ({ ...item, maxNewTokens: 1 })));
  const written = await lab.answer(writing);
  const limit = await lab.productLimit();

  let plain: Timed[] | undefined;
  if (!bench.alone) {
    lab = await browser.fresh();
    await lab.openBaseline(browser.serve(bench.exportFolder), device);
    plain = await timeAll(lab, work);
  }
  await browser.fresh();
  const native = bench.alone ? undefined : timeLmEval(bench.modelFolder, work);

  const ratios = (theirs?: number[]): number[] | undefined =>
    theirs?.map((seconds, index) => seconds / ours[index].seconds);
  const [overPlain, overNative] = [ratios(plain?.map(({ seconds }) => seconds)), ratios(native)];
  const share = (operations: number, { seconds }: Timed): string =>
    device === 'wasm' ? percent(operations / seconds / limit) : '';
  console.log(
    `The ${runtime.engine} graph on ${runtime.adapter ?? `WASM, ${runtime.threads} threads`}; seed ${bench.seed}.\n`,
  );
  printTable(
    ['Workload', 'Ours, s', 'Plain, s', 'lm-eval, s', 'Over plain', 'Over lm-eval', 'Share of limit', 'Same as plain'],
    [
      ...workloads.map(({ name, items }, index) => [
        `${name}, ${items}`,
        ...[ours[index].seconds, plain?.[index].seconds, native?.[index]].map((seconds) => seconds?.toFixed(1) ?? ''),
        times(overPlain?.[index]),
        times(overNative?.[index]),
        share(facts.operations(work[index]), ours[index]),
        plain ? agreement(ours[index].answers, plain[index].answers) : '',
      ]),
      ['Geometric mean', '', '', '', ...[overPlain, overNative].map((all) => times(all && geometricMean(all))), '', ''],
    ],
  );
  const rate = Math.round((writing.length * NEW_TOKENS) / written.seconds);
  console.log(`The matrix-product limit on WASM is ${(limit / 1e9).toFixed(1)} GFLOP/s.`);
  console.log(
    `Writing for ${writing.length} prompts: ${rate} tokens/s ${share(facts.operations(writing, true), written)}\n`,
  );
}
