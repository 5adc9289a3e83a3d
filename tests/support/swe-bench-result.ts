import { buildResult, buildTaskResult, describeSuites, describeTask } from '../../src/results/build';
import { suite } from '../../src/suites/evosteer';
import { sweBenchVerified } from '../../src/suites/evosteer/swe-bench';

/** A result whose patches await the harness. `patches` are by instance id. */
export function awaitingResult(patches) {
  const samples = Object.entries(patches).map(([id, prediction]) => {
    return { id, prediction, outcome: 'pending', score: null, metrics: {} };
  });
  const info = describeTask(sweBenchVerified, { rows: 128, subjectSizes: {} });
  const tasks = { [sweBenchVerified.id]: buildTaskResult(info, samples, 1) };
  return buildResult({ name: 'me/my model', suiteInfo: describeSuites([suite]), tasks });
}
