import * as v from 'valibot';
import type { Item } from '../core/benchmark';
import { SampleSchema, type Sample, type Verdict } from '../core/sample';
import type { Task } from '../core/task';

/** Throws if the verdict is not fit to count, such as one with a NaN in it. */
export function toSample(task: Task, { id, subject }: Omit<Item, 'row'>, verdict: Verdict): Sample {
  const unscored = verdict.outcome === 'failed' || verdict.outcome === 'pending';
  const score = unscored ? null : verdict.metrics[task.metrics[0].name];
  const parsed = v.safeParse(SampleSchema, { id, ...(subject !== undefined && { subject }), score, ...verdict });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new Error(`Its ${v.getDotPath(issue)} came out as ${issue.received}.`);
}

export function failedSample(task: Task, item: Omit<Item, 'row'>, detail: string): Sample {
  return toSample(task, item, { outcome: 'failed', metrics: {}, detail });
}

/** All that a score is computed from. A run keeps only this in memory, and the text in storage. */
export function withoutText(sample: Sample): Sample {
  const { prompt, contexts, continuations, response, reasoning, prediction, answers, transcript, detail, ...rest } =
    sample;
  return response?.trim() === '' ? { ...rest, response: '' } : rest;
}
