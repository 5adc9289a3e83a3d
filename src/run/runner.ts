import * as v from 'valibot';
import { findAdapter } from '../core/adapter';
import type { DataFiles } from '../core/benchmark';
import { messageOf, UserError } from '../core/errors';
import type { ModelFiles } from '../core/model-files';
import type { PythonRunner } from '../core/python';
import { RecipeSchema } from '../core/recipe';
import type { Task } from '../core/task';
import { RuntimeLost, type LoadedModel, type LoadOptions } from '../engine/types';
import { createDataFiles, openModel, type FileOptions } from '../files';
import { storedChecks } from '../store/checks';
import { resolveTasks } from '../suites';
import { taskFromFile } from '../suites/custom/task';
import type { RunInputs, RunRequest, ScoreRequest, Stage } from './api';
import { Execution } from './execute';
import type { Attempt, Emit, Ending, Failure, Scored } from './protocol';
import { makeReady, type ReadyTasks } from './ready';
import { scoreRecorded } from './recorded';
import { checkSubset } from './selection';

const BEAT_EVERY_MS = 2000;

const gpuStayedAway = (): UserError =>
  new UserError('The GPU did not come back. Restart the browser and resume the run, or start one on the CPU.');

interface RunnerOptions {
  loadModel(files: ModelFiles, options: LoadOptions): Promise<LoadedModel>;
  python: PythonRunner;
  emit: Emit;
}

type CheckedRequest = RunRequest & { tasks: Task[] };

/** What a worker does. It loads one model in its life, and takes one call at a time. */
export class Runner {
  private model?: LoadedModel;
  private execution?: Execution;
  private stage?: Stage;

  constructor(private readonly options: RunnerOptions) {}

  prepare(request: RunRequest, attempt: Attempt): Promise<Ending> {
    return this.reporting(async () => {
      await this.getReady(await checked(request), attempt);
      return { type: 'done', stored: true };
    });
  }

  run(unchecked: RunRequest, attempt: Attempt): Promise<Ending> {
    return this.reporting(async () => {
      const request = await checked(unchecked);
      const { python, emit } = this.options;
      const { model, ready } = await this.getReady(request, attempt);
      this.execution = new Execution({ request, attempt, ready, model, python, emit });
      this.stage = 'scoring';
      return { type: 'done', ...(await this.execution.run()) };
    });
  }

  score(request: ScoreRequest): Promise<Scored | Failure> {
    return this.reporting(async () => {
      const { tasks } = await tasksOf([request.task], request);
      if (tasks.length > 1) {
        throw new UserError(
          `Recorded answers belong to one task. Name one of: ${tasks.map(({ id }) => id).join(', ')}.`,
        );
      }
      this.enter('reading-data');
      const options = { ...this.options, files: this.dataFiles(request) };
      return { type: 'scored', result: await scoreRecorded(tasks[0], request.responses, options) };
    });
  }

  stop(): void {
    this.execution?.stop();
  }

  private async reporting<Value>(call: () => Promise<Value>): Promise<Value | Failure> {
    // Downloads have time limits of their own, so while they run it is enough that this thread is alive.
    const timer = setInterval(() => {
      if (this.stage === 'downloading' || this.stage === 'reading-data') this.options.emit({ type: 'beat' });
    }, BEAT_EVERY_MS);
    try {
      return await call();
    } catch (error) {
      return { type: error instanceof RuntimeLost ? 'lost' : 'failed', message: messageOf(error) };
    } finally {
      clearInterval(timer);
      this.execution = undefined;
    }
  }

  /** Cheap checks come first, and the model is built last, when it is sure to have something to score. */
  private async getReady(
    request: CheckedRequest,
    attempt: Attempt,
  ): Promise<{ model: LoadedModel; ready: ReadyTasks }> {
    const { model: choice, settings, subset } = request.recipe;
    const { tasks } = request;
    checkSubset(subset);
    const readData = (): Promise<ReadyTasks> => {
      this.enter('reading-data');
      return makeReady(tasks, subset, this.dataFiles(request), this.options.emit);
    };

    let ready: ReadyTasks;
    if (this.model) {
      ready = await readData();
    } else {
      this.enter('downloading');
      const files = await openModel(choice, request, { ...this.fileOptions(), engine: settings.engine });
      ready = await readData();
      this.model = await this.load(files, request, attempt);
    }
    this.options.emit({ type: 'model', model: this.model.info, runtime: this.model.runtime });
    return { model: this.model, ready };
  }

  private async load(files: ModelFiles, { recipe, threads }: RunRequest, attempt: Attempt): Promise<LoadedModel> {
    this.enter('building');
    if (attempt.device === 'webgpu' && !(await findAdapter())) throw gpuStayedAway();
    const model = await this.options.loadModel(files, {
      settings: { ...recipe.settings, device: attempt.device ?? recipe.settings.device },
      threads,
      batchScale: attempt.batchScale,
      checks: storedChecks,
      onStage: (stage) => this.enter(stage),
      onCall: () => {
        this.options.emit({ type: 'beat' });
        this.execution?.callEnded();
      },
    });
    if (attempt.device && model.runtime.device !== attempt.device) throw gpuStayedAway();
    return model;
  }

  private enter(stage: Stage): void {
    if (stage !== this.stage) this.options.emit({ type: 'stage', stage });
    this.stage = stage;
  }

  private dataFiles(inputs: RunInputs): DataFiles {
    return createDataFiles(inputs, this.fileOptions());
  }

  private fileOptions(): FileOptions {
    const { emit } = this.options;
    const message = "The browser's storage would not take a file, so it is held in memory and is not ready offline.";
    return {
      onProgress: ({ file, ...bytes }) => emit({ type: 'download', download: { name: file, ...bytes } }),
      onNotStored: () => emit({ type: 'notice', message }),
    };
  }
}

/** The recipe comes to name own questions by their id, which is the same in the page and under any file name. */
async function checked(request: RunRequest): Promise<CheckedRequest> {
  const parsed = v.safeParse(RecipeSchema, request.recipe);
  if (!parsed.success) {
    const [issue] = parsed.issues;
    throw new UserError(`The recipe's "${v.getDotPath(issue)}" cannot be used. ${issue.message}.`);
  }
  const { ids, tasks } = await tasksOf(parsed.output.tasks, request);
  return { ...request, recipe: { ...parsed.output, tasks: ids }, tasks };
}

/** A task file may be named by its file name or by its task's id. */
async function tasksOf(
  names: readonly string[],
  { taskFiles = [] }: RunInputs,
): Promise<{ ids: string[]; tasks: Task[] }> {
  const own = await Promise.all(taskFiles.map(taskFromFile));
  const idOf = (name: string): string => own[taskFiles.findIndex((file) => file.name === name)]?.id ?? name;
  const ids = names.map(idOf);
  return { ids, tasks: resolveTasks(ids, own) };
}
