import { nameOf } from '../../results/build';
import type { Result } from '../../results/schema';
import type { Series } from '../charts/types';
import type { Measure } from '../result/measures';

export interface Measured {
  result: Result;
  measure: Measure;
}

export interface SeedGroup {
  name: string;
  seeds: { seed: number; measure: Measure }[];
  mean: number;
  /** The sample standard deviation over the seeds. */
  deviation: number;
}

const CHECKPOINT = /\/?checkpoint-\d+$/;
const SEED = /[-_. ]?(?<![a-z])seed[-_= ]?(\d+)/i;

/** A Trainer's checkpoint, or a Hub revision named like `step3000`. */
export function stepOf({ model, recipe }: Result): number | undefined {
  const source = recipe?.model.source;
  const named = source?.kind === 'hub' ? /step[-_]?(\d+)/.exec(source.revision ?? '')?.[1] : undefined;
  return model?.step ?? (named === undefined ? undefined : Number(named));
}

/** Quantising moves scores, so it is never drawn as if training had. */
function withPrecision(name: string, { model }: Result): string {
  return model && model.dtype !== 'fp32' ? `${name} (${model.dtype})` : name;
}

/** Groups runs by name, and keeps for each place in a group the run with the most items. */
function gather(
  runs: readonly Measured[],
  locate: (result: Result) => { name: string; place: number } | undefined,
): [name: string, places: [number, Measure][]][] {
  const groups = new Map<string, Map<number, Measure>>();
  for (const { result, measure } of runs) {
    const found = locate(result);
    if (!found) continue;
    const places = groups.get(found.name) ?? new Map<number, Measure>();
    if (measure.n > (places.get(found.place)?.n ?? -1)) places.set(found.place, measure);
    groups.set(found.name, places);
  }
  return [...groups]
    .filter(([, places]) => places.size > 1)
    .map(([name, places]) => [name, [...places].sort(([a], [b]) => a - b)]);
}

/** One line for each training that has two checkpoints or more. */
export function trainingCurves(runs: readonly Measured[]): Series[] {
  const trainings = gather(runs, (result) => {
    const place = stepOf(result);
    const name = withPrecision(nameOf(result).replace(CHECKPOINT, '') || 'Checkpoints', result);
    return place === undefined ? undefined : { name, place };
  });
  return trainings.map(([label, steps]) => ({ label, points: steps.map(([x, { estimate }]) => ({ x, ...estimate })) }));
}

/** Runs whose names differ only in a seed, as `mix-a-seed1` and `mix-a-seed2` do. */
export function seedGroups(runs: readonly Measured[]): SeedGroup[] {
  const groups = gather(runs, (result) => {
    const seed = SEED.exec(nameOf(result))?.[1];
    const step = stepOf(result);
    const training = nameOf(result).replace(CHECKPOINT, '').replace(SEED, '') || 'Runs';
    const name = withPrecision(step === undefined ? training : `${training}, step ${step}`, result);
    return seed === undefined ? undefined : { name, place: Number(seed) };
  });
  return groups.map(([name, seeds]) => {
    const values = seeds.map(([, { estimate }]) => estimate.value);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const deviation = Math.hypot(...values.map((value) => value - mean)) / Math.sqrt(values.length - 1);
    return { name, seeds: seeds.map(([seed, measure]) => ({ seed, measure })), mean, deviation };
  });
}
