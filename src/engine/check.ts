import { messageOf, UserError } from '../core/errors';
import type { LikelihoodRequest, RuntimeInfo } from '../core/model';
import { Unpackable } from './onnx/read';
import type { Path, Sequence, TokenModel } from './token-model';
import { RuntimeLost } from './types';

export type Check = RuntimeInfo['check'];

/**
 * Branches of unequal length, some on a shared start: the layouts in which packing can go wrong. One has over 32
 * tokens, from where a GPU runs other kernels.
 */
export const PROBE: LikelihoodRequest[] = [
  { context: 'Rivers run down to the', continuation: ' sea or a lake' },
  { context: 'Rivers run down to the', continuation: ' top of a hill' },
  { context: 'Rivers freeze when', continuation: ' it is cold' },
  { context: 'If', continuation: ' so, why' },
  {
    context: 'One, two, three, four, five, six, seven, eight, nine, ten. A, B, C, D, E, F, G, H,',
    continuation: ' I, J',
  },
];

/** In nats a token. fp32 on two devices differs by far less; a wrong mask or a wrong kernel by far more. */
const EXACT_GAP = 0.005;
/** A shipped file may compute in fp16 or int8, where our graph computes in fp32. */
const ROUNDED_GAP = 0.25;

export interface Reference {
  path: Path;
  loglikelihoods: number[];
}

export interface CheckPlan {
  probe: Sequence[];
  /** Whether the files' own arithmetic is fp32. */
  isExact(model: TokenModel): boolean;
  open(path: Path): Promise<TokenModel>;
  /** The probe's scores by the most trusted other path, if there is one. */
  reference(path: Path): Promise<Reference | undefined>;
}

class Mismatch extends Error {}

export function describePath({ device, graph }: Path): string {
  const name = { packed: 'the packed graph', single: 'our graph, one sequence a call', shipped: 'the file as shipped' };
  return `${name[graph]} on ${device === 'wasm' ? 'WASM' : 'WebGPU'}`;
}

export async function scoreTogether(model: TokenModel, probe: Sequence[]): Promise<number[]> {
  return (await Promise.all(probe.map((sequence) => model.score(sequence)))).map(({ loglikelihood }) => loglikelihood);
}

/** Each sequence alone, and its first token before the rest exist, so that no leak can reach it. */
async function scoreAlone(model: TokenModel, probe: Sequence[]): Promise<number[]> {
  const sums: number[] = [];
  for (const { tokens, scored } of probe) {
    const first = await model.score({ tokens: tokens.slice(0, tokens.length - scored + 1), scored: 1 });
    const rest = scored > 1 ? await model.score({ tokens, scored: scored - 1 }) : { loglikelihood: 0 };
    sums.push(first.loglikelihood + rest.loglikelihood);
  }
  return sums;
}

async function check(
  model: TokenModel,
  path: Path,
  plan: CheckPlan,
  reference?: Reference,
): Promise<Omit<Check, 'fallbacks'>> {
  const { probe } = plan;
  const others: { name: string; loglikelihoods: number[]; tolerance: number }[] = [];
  if (path.graph === 'packed') {
    others.push({
      name: 'one sequence at a time',
      loglikelihoods: await scoreAlone(model, probe),
      tolerance: EXACT_GAP,
    });
  }
  if (reference) {
    const rounded = !plan.isExact(model) && [path, reference.path].some(({ graph }) => graph === 'shipped');
    others.push({ ...reference, name: describePath(reference.path), tolerance: rounded ? ROUNDED_GAP : EXACT_GAP });
  }
  const own = await scoreTogether(model, probe);
  let largestGap = 0;
  for (const { name, loglikelihoods, tolerance } of others) {
    own.forEach((value, index) => {
      const gap = Math.abs(value - loglikelihoods[index]);
      if (!(gap <= tolerance * probe[index].scored))
        throw new Mismatch(`it differs from ${name} by ${gap.toPrecision(2)} nats`);
      largestGap = Math.max(largestGap, gap);
    });
  }
  return { largestGap, comparisons: others.map(({ name }) => name) };
}

export interface CheckedModel {
  model: TokenModel;
  path: Path;
  check: Check;
  /** Whether the paths given up would fail again, so that the verdict is worth remembering. */
  settled: boolean;
}

/** Opens the first path that passes the check. No score ever comes from one that failed. */
export async function openChecked(paths: readonly Path[], plan: CheckPlan): Promise<CheckedModel> {
  const fallbacks: string[] = [];
  let settled = true;
  for (const path of paths) {
    // First, so that its memory is free again when the model loads.
    const reference = await plan.reference(path);
    let model: TokenModel | undefined;
    try {
      model = await plan.open(path);
      return { model, path, check: { ...(await check(model, path, plan, reference)), fallbacks }, settled };
    } catch (error) {
      await model?.dispose().catch(() => undefined);
      if (error instanceof UserError) throw error;
      if (error instanceof RuntimeLost && path.device === 'wasm') throw error;
      settled &&= error instanceof Mismatch || error instanceof Unpackable;
      fallbacks.push(`Gave up ${describePath(path)}: ${messageOf(error).replace(/\.$/, '')}.`);
    }
  }
  throw new UserError(`This model cannot be scored here. ${fallbacks.join(' ')}`);
}
