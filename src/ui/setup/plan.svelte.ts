import * as v from 'valibot';
import { SettingsSchema, type ModelChoice, type ModelSource, type Subset } from '../../core/recipe';
import { DEFAULT_MODEL, type Precision } from '../../files';
import { estimateMemory, type MemoryEstimate } from '../../files/memory-estimate';
import { resolveTasks, SUITES } from '../../suites';
import { isOwnTask } from '../../suites/custom/id';
import type { Job } from '../live/live-run.svelte';
import { library } from '../questions/library.svelte';
import { ChosenModel } from './chosen-model.svelte';

export const AMOUNTS = { time: 'A time', items: 'A number of items', all: 'Every item', decided: 'Until decided' };
type Amount = keyof typeof AMOUNTS;

const STARTER = 'starter';
const isCount = (value: number | null): boolean => Number.isSafeInteger(value) && Number(value) >= 1;

/** The set-up form. It outlives its screen, so that a run that failed can be mended. Empty number fields are null. */
class Plan {
  models = $state.raw([new ChosenModel(DEFAULT_MODEL)]);
  queueing = $state(false);
  /** For the models that have none of their own. */
  tokenizer = $state.raw<ModelSource>();
  /** For the models that are LoRA adapters. */
  base = $state.raw<ModelSource>();

  taskIds = $state.raw([STARTER]);
  minutes = $state<number | null>(5);
  limit = $state<number | null>(200);
  seed = $state<number | null>(0);
  maxNewTokens = $state<number | null>(null);
  settings = $state(v.getDefaults(SettingsSchema));
  hasGpu = $state(false);
  #amount = $state<Amount>();

  readonly tasks = $derived(resolveTasks(this.taskIds, library.ownTasks));

  get amount(): Amount {
    return this.#amount ?? (this.taskIds.every((id) => id === STARTER || isOwnTask(id)) ? 'all' : 'time');
  }

  set amount(amount: Amount) {
    this.#amount = amount;
  }

  get device(): 'webgpu' | 'wasm' {
    const { device } = this.settings;
    return device === 'auto' ? (this.hasGpu ? 'webgpu' : 'wasm') : device;
  }

  get subset(): Subset {
    return {
      seed: this.seed ?? 0,
      ...(this.amount === 'time' && { seconds: 60 * Number(this.minutes) }),
      ...(this.amount === 'items' && { limit: Number(this.limit) }),
      ...(this.amount === 'decided' && { untilDecided: true }),
    };
  }

  /** What has to be mended before a start. */
  get flaw(): string | undefined {
    if (this.models.length === 0) return 'Choose a model.';
    if (this.tasks.length === 0) return 'Choose at least one task.';
    if (this.amount === 'decided' && this.models.length !== 2) return 'Queue exactly two models to run until decided.';
    if (this.amount === 'time' && Number(this.minutes) <= 0) return 'Give a time above 0 minutes.';
    if (this.amount === 'items' && !isCount(this.limit)) return 'Give the items as a whole number, from 1 up.';
    if (!Number.isSafeInteger(this.seed ?? 0)) return 'Give the seed as a whole number.';
    if (!isCount(this.maxNewTokens ?? 1)) return 'Give the token cap as a whole number, or leave it empty.';
    return undefined;
  }

  get job(): Job {
    const [model, ...queued] = this.models.map((chosen) => this.#choiceOf(chosen));
    const settings = { ...this.settings, maxNewTokens: this.maxNewTokens ?? undefined };
    return { recipe: { model, tasks: this.#namedTasks(), subset: this.subset, settings }, queued };
  }

  has(id: string): boolean {
    return this.models.some(({ source }) => source.id === id);
  }

  /** Takes the place of the chosen model, or joins the queue. */
  choose(...choices: ModelChoice[]): void {
    const isReplaced = (chosen: ChosenModel): boolean =>
      choices.some(({ source }) => JSON.stringify(source) === JSON.stringify(chosen.source));
    const kept = this.queueing ? this.models.filter((chosen) => !isReplaced(chosen)) : [];
    this.models = [...kept, ...choices.map((choice) => new ChosenModel(choice))];
  }

  memoryFor({ description }: ChosenModel, { dtype, weightBytes }: Precision): MemoryEstimate | undefined {
    if (!description) return undefined;
    const itemTokens = Math.max(0, ...this.tasks.map(({ cost }) => cost.readTokens + cost.writtenTokens));
    const { config } = description;
    return estimateMemory({ config, dtype, downloadBytes: weightBytes, device: this.device, itemTokens });
  }

  #choiceOf({ source, dtype, description }: ChosenModel): ModelChoice {
    // Pinning the commit keeps a resumed run on the same weights.
    const pinned = source.kind === 'hub' ? { ...source, revision: source.revision ?? description?.revision } : source;
    return {
      source: pinned,
      dtype,
      tokenizer: description?.hasTokenizer ? undefined : this.tokenizer,
      base: description?.base ? this.base : undefined,
    };
  }

  /** A whole suite goes by its own id, which keeps recipes short. */
  #namedTasks(): string[] {
    const whole = SUITES.filter(({ tasks }) => tasks.every((task) => this.tasks.includes(task)));
    const others = this.tasks.filter((task) => !whole.some(({ tasks }) => tasks.includes(task)));
    return [...whole, ...others].map(({ id }) => id);
  }
}

export const plan = new Plan();
