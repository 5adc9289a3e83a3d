/** The official WebShop needs a Python server and 5.5 GB, so it runs elsewhere and its rewards come back. */

import * as v from 'valibot';
import { jsonLines } from '../benchmarks/formats';
import { firstSource } from '../benchmarks/rows';
import type { DataFiles } from '../core/benchmark';
import { messageOf, UserError } from '../core/errors';
import type { Sample } from '../core/sample';
import { SUITES } from '../suites';
import { webshop } from '../suites/evosteer/webshop';
import { buildResult, buildTaskResult, describeSuites, describeTask } from './build';
import type { Result } from './schema';

/** Transcripts of all 500 test goals take a few megabytes. */
const MAX_FILE_BYTES = 200e6;
const ADVICE = 'Write one JSON object a line, such as {"goal_index": 384, "reward": 0.75}.';

const OutcomeSchema = v.object({
  goal_index: v.pipe(v.union([v.number(), v.string()]), v.transform(String), v.digits()),
  /** Null if nothing was bought. */
  reward: v.nullable(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
  steps: v.optional(v.array(v.object({ action: v.nullish(v.string()), observation: v.string() }))),
});
type Outcome = v.InferOutput<typeof OutcomeSchema>;

/** A result of the file's outcomes on EvoSteer's goals. Those on other goals are left out. */
export async function importOutcomes(file: File, files: DataFiles): Promise<Result> {
  const outcomes = await readOutcomes(file);
  const goals = await firstSource(webshop.title, webshop.benchmark.sources, files);
  const samples = goals.flatMap(({ id }) => {
    const outcome = outcomes.get(id);
    return outcome ? [sampleOf(outcome)] : [];
  });
  if (samples.length === 0) {
    throw new UserError(`${file.name} has none of EvoSteer's goals. goal_index is the official shop's session number.`);
  }
  const official = { ...webshop, approximate: undefined, protocol: 'official environment' };
  const label = `imported outcomes for ${samples.length} of ${goals.length} goals`;
  const info = describeTask(official, { rows: goals.length, subjectSizes: {} }, [label]);
  return buildResult({
    createdAt: new Date().toISOString(),
    name: file.name,
    suiteInfo: describeSuites(SUITES),
    tasks: { [webshop.id]: buildTaskResult(info, samples, 0) },
  });
}

async function readOutcomes(file: File): Promise<Map<string, Outcome>> {
  const refuse = (cause: string): UserError => new UserError(`${file.name} cannot be imported: ${cause}. ${ADVICE}`);
  if (file.size > MAX_FILE_BYTES) throw refuse(`it is over ${MAX_FILE_BYTES / 1e6} MB`);
  let records: unknown[];
  try {
    records = jsonLines(new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    throw refuse(messageOf(error));
  }
  const outcomes = new Map<string, Outcome>();
  for (const [index, record] of records.entries()) {
    const parsed = v.safeParse(OutcomeSchema, record);
    if (!parsed.success)
      throw refuse(`record ${index + 1} has a missing or wrong ${v.getDotPath(parsed.issues[0]) ?? 'shape'}`);
    if (outcomes.has(parsed.output.goal_index)) throw refuse(`goal ${parsed.output.goal_index} is there twice`);
    outcomes.set(parsed.output.goal_index, parsed.output);
  }
  return outcomes;
}

function sampleOf({ goal_index, reward, steps }: Outcome): Sample {
  const success = reward === 1 ? 1 : 0;
  const transcript = steps?.map(({ action, observation }) =>
    action && action !== 'reset' ? { action, observation } : { observation },
  );
  return {
    id: goal_index,
    outcome: reward === null ? 'cut-short' : 'answered',
    score: success,
    metrics: { success, reward: reward ?? 0 },
    ...(transcript && { transcript }),
  };
}
