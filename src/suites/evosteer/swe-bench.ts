import * as sets from '../../benchmarks/evosteer';
import type { Task } from '../../core/task';
import { extractPatch } from '../../scoring/patch';
import { describeReply } from '../reply';
import { askAsUser } from './ask';
import { describeTask, proportion } from './describe';

const MAX_NEW_TOKENS = 1024;

export const sweBenchVerified: Task<sets.IssueRow> = {
  ...describeTask(sets.sweBenchVerified),
  // EvoSteer publishes no prompt for this set.
  protocol: 'patch from the issue alone, our prompt',
  metrics: [proportion('resolved', 'Resolved')],
  cost: { readTokens: 600, writtenTokens: 500 },
  async run({ row }, context) {
    const message = {
      before: `Fix the following issue in the repository ${row.repo}.\nIssue:\n`,
      pieces: row.problem_statement.split(/(?<=\n)/),
      after: '\nReply with one patch in a ```diff block, as git diff prints it.',
      whenCut: 'issue cut to fit the window',
    };
    const reply = await askAsUser(context, message, MAX_NEW_TOKENS);
    return { ...describeReply(reply, true), outcome: 'pending', metrics: {}, prediction: extractPatch(reply.text) };
  },
};
