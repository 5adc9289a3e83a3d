/** Our tasks that the harness has too, beyond the `lm-eval/` suite, by its name for them. */
const SAME_TASKS: Record<string, string> = { 'compute-constrained/ifeval': 'ifeval' };

/** Lighteval's metric is the harness's `acc_norm` wherever a space joins context and choice. */
export const NORMALISED = { ours: 'acc_norm_nospace', theirs: 'acc_norm' };

/** What an exported document says of itself, so that its samples find their way back. */
export interface Origin {
  pocket_eval_task: string;
  pocket_eval_id: string;
  pocket_eval_subject?: string;
}

/** The harness's own name for a task, if it has it. */
export function nativeName(taskId: string): string | undefined {
  if (taskId.startsWith('lm-eval/')) return taskId.slice('lm-eval/'.length);
  return Object.hasOwn(SAME_TASKS, taskId) ? SAME_TASKS[taskId] : undefined;
}
