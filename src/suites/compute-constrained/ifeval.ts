import { ifeval, type IfevalRow } from '../../benchmarks/ifeval';
import type { Model, Prompt } from '../../core/model';
import type { Task } from '../../core/task';
import { strip } from '../../scoring/python-text';
import { ask, describeReply } from '../reply';

function promptFor(model: Model, request: string): Prompt {
  const papersFormat = { text: `<|user|>\n${request}\n<|assistant|>\n` };
  return model.chatPrompt([{ role: 'user', content: request }]) ?? papersFormat;
}

export const ifevalTask: Task<IfevalRow> = {
  id: 'compute-constrained/ifeval',
  title: 'IFEval',
  version: 1,
  kind: 'generation',
  protocol: 'chat',
  shots: 0,
  benchmark: ifeval,
  metrics: [
    { name: 'prompt_level_strict_acc', label: 'Prompts, strict', kind: 'proportion' },
    { name: 'inst_level_strict_acc', label: 'Instructions, strict', kind: 'proportion' },
    { name: 'prompt_level_loose_acc', label: 'Prompts, loose', kind: 'proportion' },
    { name: 'inst_level_loose_acc', label: 'Instructions, loose', kind: 'proportion' },
  ],
  average: 'micro',
  cost: { readTokens: 60, writtenTokens: 450 },

  async run({ row }, context) {
    const { checkInstruction } = await import('../../scoring/ifeval');
    const reply = await ask(context, { prompt: promptFor(context.model, row.prompt), maxNewTokens: 2048 });
    const instructions = await Promise.all(
      row.instructions.map((instruction) => checkInstruction(instruction, reply.text)),
    );
    const count = instructions.length;
    const strictCount = instructions.filter(({ strict }) => strict).length;
    const looseCount = instructions.filter(({ loose }) => loose).length;
    return {
      ...describeReply(reply, strip(reply.text) !== ''),
      metrics: {
        prompt_level_strict_acc: Number(strictCount === count),
        inst_level_strict_acc: strictCount / count,
        prompt_level_loose_acc: Number(looseCount === count),
        inst_level_loose_acc: looseCount / count,
      },
      weights: { inst_level_strict_acc: count, inst_level_loose_acc: count },
      instructions,
    };
  },
};
