import type { Generation, GenerationRequest, Prompt } from '../core/model';
import type { Outcome, Verdict } from '../core/sample';
import type { TaskContext } from '../core/task';

export interface Reply extends Generation {
  prompt: string;
}

interface Question extends Pick<GenerationRequest, 'stop' | 'reserveCap'> {
  prompt: Prompt;
  /** The protocol's cap, which the user's settings may replace. */
  maxNewTokens: number;
}

/** Generates a reply, and gathers every departure from the protocol on the way. */
export async function ask({ model, settings }: TaskContext, question: Question): Promise<Reply> {
  const { prompt, maxNewTokens } = question;
  const cap = settings.maxNewTokens ?? maxNewTokens;
  const generation = await model.generate({ ...question, maxNewTokens: cap });
  const capChange = cap === maxNewTokens ? [] : [`token cap of ${cap} in place of ${maxNewTokens}`];
  const changes = [...(prompt.changes ?? []), ...capChange, ...generation.changes];
  return { ...generation, prompt: prompt.text, changes };
}

/** The part of a verdict that every generation task fills in alike. `parsed`: whether an answer could be taken. */
export function describeReply(reply: Reply, parsed: boolean): Omit<Verdict, 'metrics'> {
  const unanswered: Outcome = reply.finish === 'length' ? 'cut-short' : 'unparsed';
  return {
    outcome: parsed ? 'answered' : unanswered,
    prompt: reply.prompt,
    response: reply.text,
    ...(reply.reasoning !== undefined && { reasoning: reply.reasoning }),
    ...(reply.changes.length > 0 && { changes: reply.changes }),
  };
}
