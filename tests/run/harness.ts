import 'fake-indexeddb/auto';
import * as v from 'valibot';
import { RecipeSchema } from '../../src/core/recipe';
import { AwakeClock } from '../../src/run/clock';
import { Execution } from '../../src/run/execute';
import { makeReady } from '../../src/run/ready';
import { deleteBenchmark, deleteRun, listBenchmarks, listRuns, readRun } from '../../src/store';
import { newRunId } from '../../src/store/runs';
import { choiceTask } from '../../src/suites/choice';
import { ask, describeReply } from '../../src/suites/reply';
import { fakeModel } from '../support/fake-model';

export async function emptyStore() {
  for (const { id } of await listRuns()) await deleteRun(id);
  for (const { key } of await listBenchmarks()) await deleteBenchmark(key);
}

function description(name, { rows = 200, subjects = 0, sources, ...rest }) {
  const items = Array.from({ length: rows }, (_, row) => ({
    id: String(row),
    ...(subjects > 0 && { subject: `s${Math.floor((row * subjects) / rows)}` }),
    row: `${name} ${row}`,
  }));
  const benchmark = {
    id: name,
    title: name,
    split: 'test',
    expectedRows: rows,
    order: 'seeded',
    licence: '',
    citation: '',
  };
  return {
    id: `test/${name}`,
    title: name,
    version: 1,
    protocol: 'test',
    average: 'micro',
    cost: { readTokens: 50, writtenTokens: 0 },
    benchmark: { ...benchmark, sources: sources?.(items) ?? [async () => items] },
    ...rest,
  };
}

export const choices = (name, options = {}) =>
  choiceTask({
    pose: ({ row }) => ({ context: row, continuations: [' a', ' b'], gold: 0 }),
    ...description(name, options),
  });

export const replies = (name, options = {}) => ({
  kind: 'generation',
  metrics: [{ name: 'exact_match', label: 'Exact match', kind: 'proportion' }],
  async run({ row }, context) {
    const reply = await ask(context, { prompt: { text: row }, maxNewTokens: 9, stop: ['\n\n'] });
    return { ...describeReply(reply, true), metrics: { exact_match: Number(reply.text === 'yes') } };
  },
  ...description(name, options),
  cost: { readTokens: 50, writtenTokens: 100 },
});

const scoreOf = ({ context, continuation }) =>
  -1 - [...`${continuation}${context}`].reduce((hash, letter) => (hash * 37 + letter.charCodeAt(0)) % 101, 0) / 10;

/**
 * An engine on a made-up clock. Each call serves the oldest eight choices, and one step of every generation.
 * `seconds` and `steps` give a prompt's cost; `before` may throw, to fail its request.
 */
export function simulatedModel({ seconds = () => 0.1, steps = () => 3, before = () => {}, info, runtime } = {}) {
  const plain = fakeModel({ score: scoreOf, reply: ({ prompt }) => (prompt.text.endsWith('0') ? 'no' : 'yes') });
  let waiting = [];
  let running = false;

  async function work() {
    running = true;
    for (await new Promise(setImmediate); waiting.length > 0; await new Promise(setImmediate)) {
      const generating = waiting.filter((job) => job.generates);
      const served = [...waiting.filter((job) => !job.generates).slice(0, 8), ...generating];
      if (generating.length > 0) model.widths.push(generating.length);
      for (const job of served) {
        model.nowMs += (1000 * seconds(job.prompt)) / job.steps;
        job.onText?.('y'.repeat(++job.step));
        if (job.generates && job.step < job.steps) continue;
        const company = waiting.length - 1;
        waiting = waiting.filter((other) => other !== job);
        job.finish(company);
      }
      model.onCall?.();
    }
    running = false;
  }

  const enqueue = (job, answer) =>
    new Promise((resolve, reject) => {
      model.asked.push(job.prompt);
      const finish = (company) => {
        try {
          before(job.prompt, company);
          resolve(answer());
        } catch (error) {
          reject(error);
        }
      };
      waiting.push({ ...job, step: 0, finish, reject });
      if (!running) void work();
    });

  const model = {
    ...plain,
    nowMs: 0,
    asked: [],
    widths: [],
    info: {
      ...{ name: 'tiny', format: 'safetensors', dtype: 'fp32', architecture: 'llama', parameters: 135e6, window: 99 },
      ...{ addsBos: false, files: { 'model.safetensors': 'a', 'tokenizer_config.json': 'b' }, ...info },
    },
    runtime: {
      ...{ device: 'wasm', engine: 'packed', threads: 2, versions: {} },
      ...{ check: { largestGap: 0, comparisons: [], fallbacks: [] }, ...runtime },
    },
    loglikelihood: (requests) =>
      enqueue({ prompt: requests[0].context, steps: 1 }, () => plain.loglikelihood(requests)),
    generate: ({ onText, ...request }) =>
      enqueue({ prompt: request.prompt.text, generates: true, steps: steps(request.prompt.text), onText }, () =>
        plain.generate(request),
      ),
    cancel: (reason) => waiting.splice(0).forEach((job) => job.reject(reason)),
  };
  return model;
}

export const noFiles = { read: () => Promise.reject(new Error('The host is down.')), supplied: () => undefined };

export const recipeOf = (tasks, subset = {}, settings = {}) =>
  v.parse(RecipeSchema, {
    model: { source: { kind: 'folder', id: 'tiny' } },
    tasks: tasks.map(({ id }) => id),
    subset,
    settings,
  });

/** Runs tasks as a worker does. `stopAfter` stops the run once the model has been asked that many prompts. */
export async function execute(tasks, options = {}) {
  const { subset, settings, model = simulatedModel(), files = noFiles, python, stopAfter, attempt, ...rest } = options;
  const { events = [], onEvent, ...extras } = rest;
  const emit = (event) => {
    events.push(event);
    onEvent?.(event);
  };
  const request = { recipe: recipeOf(tasks, subset, settings), ...extras };
  const previous = request.runId && (await readRun(request.runId));
  const execution = new Execution({
    request,
    attempt: { previous, newRunId: newRunId(), batchScale: 1, alone: false, fatalItems: [], ...attempt },
    ready: await makeReady(tasks, request.recipe.subset, files, emit),
    ...{ model, python, emit, clock: new AwakeClock(() => model.nowMs) },
  });
  model.onCall = () => (model.asked.length >= stopAfter ? execution.stop() : execution.callEnded());
  return { ...(await execution.run()), model, events };
}

export const ofType = (events, type) => events.filter((event) => event.type === type);
