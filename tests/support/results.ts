import * as v from 'valibot';
import { RecipeSchema } from '../../src/core/recipe';
import { buildResult, buildTaskResult, describeSuites, describeTask } from '../../src/results/build';
import { SUITES, TASKS } from '../../src/suites';

/** Mulberry32. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const ULTRA_FINEWEB = SUITES.find(({ id }) => id === 'ultra-fineweb').tasks.map(({ id }) => id);

/** A real task's description, over its expected number of rows. */
export function infoOf(id = 'ultra-fineweb/piqa', { data = {}, ...rest } = {}) {
  const task = TASKS.find((task) => task.id === id);
  const digest = (Math.sin(id.length + id.charCodeAt(15)) * 2 ** 52).toString(16).replace('-', '');
  return { ...describeTask(task, { digest, rows: task.benchmark.expectedRows, subjectSizes: {}, ...data }), ...rest };
}

/** A made-up two-way question. */
export function choiceSample(id, right, rest = {}) {
  const score = Number(right);
  return {
    id: String(id),
    outcome: 'answered',
    score,
    metrics: { acc: score, acc_norm_nospace: score, bits_per_byte: right ? 1 : 2 },
    chance: 0.5,
    prompt: `Question: Is ${id} a lucky number?\nAnswer:`,
    continuations: [' yes', ' no'],
    loglikelihoods: right ? [-1, -2] : [-2, -1],
    gold: 0,
    ...rest,
  };
}

export const failedSample = (id, rest = {}) => ({
  id: String(id),
  outcome: 'failed',
  score: null,
  metrics: {},
  ...rest,
});

/** Samples from a string such as "110x": right, right, wrong, failed. */
export const samplesOf = (marks) =>
  [...marks].map((mark, id) => (mark === 'x' ? failedSample(id) : choiceSample(id, mark === '1')));

export const taskOf = (samples, info = infoOf()) => buildTaskResult(info, samples, 1);

export function resultOf(tasks, { model = 'HuggingFaceTB/SmolLM2-135M-Instruct', recipe = {}, ...rest } = {}) {
  const revision = model.includes('360')
    ? 'a10cc1512eabd3dde888204e902eca88bddb4951'
    : '12fd25f77366fa6b3b4b768ec3050bf629380bac';
  return buildResult({
    createdAt: '2027-01-02T12:00:00.000Z',
    recipe: v.parse(RecipeSchema, {
      model: { source: { kind: 'hub', id: model } },
      tasks: Object.keys(tasks),
      ...recipe,
    }),
    model: {
      name: model,
      revision,
      format: 'safetensors',
      dtype: 'fp32',
      architecture: 'llama',
      parameters: 135e6,
      window: 8192,
      addsBos: false,
      files: { 'model.safetensors': revision },
    },
    runtime: {
      device: 'wasm',
      engine: 'packed',
      versions: {},
      check: { largestGap: 0, comparisons: [], fallbacks: [] },
    },
    suiteInfo: describeSuites(SUITES),
    tasks,
    ...rest,
  });
}

export const piqaResult = (marks, options) => resultOf({ 'ultra-fineweb/piqa': taskOf(samplesOf(marks)) }, options);

/** All eleven tasks, each right at about this rate. */
export function suiteResult(items, rate, seed, options = {}) {
  const random = seededRandom(seed);
  const tasks = ULTRA_FINEWEB.map((id) => {
    const subjects = /mmlu|ceval/.test(id) ? Array.from({ length: 10 }, (_, index) => `subject_${index}`) : [];
    const subjectSizes = Object.fromEntries(subjects.map((subject, index) => [subject, 100 + 50 * index]));
    const samples = Array.from({ length: items }, (_, row) =>
      choiceSample(row, random() < rate, subjects.length > 0 ? { subject: subjects[row % 10] } : {}),
    );
    return [id, taskOf(samples, infoOf(id, { data: { subjectSizes } }))];
  });
  const recipe = { tasks: ['ultra-fineweb'], subset: { limit: items } };
  return resultOf(Object.fromEntries(tasks), { recipe, ...options });
}
