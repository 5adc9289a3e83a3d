import { UserError } from '../../core/errors';
import { readRun, type RunRecord } from '../../store';

export async function requireRun(id = ''): Promise<RunRecord> {
  const run = await readRun(id);
  if (run) return run;
  throw new UserError(
    'This browser does not hold that run. Runs stay on the device that made them: import its result file under Runs.',
  );
}
