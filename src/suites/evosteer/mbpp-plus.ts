import * as sets from '../../benchmarks/evosteer';
import { messageOf, UserError } from '../../core/errors';
import { NUMPY_WHEEL, type PythonJob, type PythonVerdict } from '../../core/python';
import type { Verdict } from '../../core/sample';
import type { Task, TaskContext } from '../../core/task';
import { lastMatch } from '../../scoring/reply-text';
import { describeReply } from '../reply';
import { askAsUser } from './ask';
import { describeTask, proportion } from './describe';

const MAX_NEW_TOKENS = 512;
const TESTED_CALL = /assertion\(\s*([A-Za-z_]\w*)\(\*inp\)/g;

export const mbppPlus: Task<sets.CodeRow> = {
  ...describeTask(sets.mbppPlus),
  protocol: 'code, run against the full tests',
  metrics: [proportion('pass_at_1', 'Pass@1')],
  cost: { readTokens: 80, writtenTokens: 220 },
  laterFiles: [NUMPY_WHEEL],
  async run({ id, row }, context): Promise<Verdict> {
    const entryPoint = lastMatch(row.plus_test, TESTED_CALL)?.[1];
    if (!entryPoint) throw new UserError(`The tests of MBPP+ problem ${id} call no function. Check the data file.`);
    const tests = [...row.test_imports, row.plus_test].join('\n');

    const reply = await askAsUser(context, { before: row.prompt }, MAX_NEW_TOKENS);
    const { status, code, detail } = await runProgram({ reply: reply.text, entryPoint, tests }, context);
    const verdict = { ...describeReply(reply, status !== 'no-code'), prediction: code, detail };

    if (status === 'needs-numpy' || status === 'out-of-stack') return { ...verdict, outcome: 'failed', metrics: {} };
    return { ...verdict, metrics: { pass_at_1: Number(status === 'passed') } };
  },
};

async function runProgram(job: PythonJob, { python, files }: TaskContext): Promise<PythonVerdict> {
  const verdict = await python.run(job);
  if (verdict.status !== 'needs-numpy') return verdict;
  let numpy: PythonJob['numpy'];
  try {
    numpy = await files.read(NUMPY_WHEEL);
  } catch (error) {
    return { ...verdict, detail: `The code uses NumPy, which could not be had. ${messageOf(error)}` };
  }
  return python.run({ ...job, numpy });
}
