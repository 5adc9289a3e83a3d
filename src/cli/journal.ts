import { appendFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import * as v from 'valibot';
import { messageOf } from '../core/errors';
import { SampleSchema } from '../core/sample';
import { publishableSample } from '../results/publishable';
import { TASKS } from '../suites';
import { writeWhole } from './disk';
import { say } from './terminal';

const BatchSchema = v.object({
  task: v.string(),
  key: v.string(),
  seconds: v.number(),
  samples: v.array(v.object({ position: v.number(), sample: SampleSchema })),
});
type Batch = v.InferOutput<typeof BatchSchema>;
const LineSchema = v.pipe(v.string(), v.parseJson(), BatchSchema);

/** The journal lies beside the result and travels with it, so it withholds the same text. */
function publishableBatch(batch: Batch): Batch {
  const confidential = TASKS.find(({ id }) => id === batch.task)?.benchmark.confidential;
  const samples = batch.samples.map(({ position, sample }) => ({
    position,
    sample: publishableSample(sample, confidential),
  }));
  return { ...batch, samples };
}

/** Finished samples, a batch a line, beside the result. Lines of earlier runs stay until this one has finished. */
export class Journal {
  readonly path: string;
  private readonly lines: string[] = [];
  private failed = false;

  constructor(out: string) {
    this.path = `${out.replace(/\.json$/i, '')}.journal.jsonl`;
  }

  /** A line that a kill cut short is left out, and its items run again. */
  async read(): Promise<Batch[]> {
    const lines = (await readFile(this.path, 'utf8').catch(() => '')).split('\n');
    return lines.map((line) => v.safeParse(LineSchema, line)).flatMap((line) => (line.success ? [line.output] : []));
  }

  append(batch: Batch): void {
    const line = `${JSON.stringify(publishableBatch(batch))}\n`;
    try {
      // The file may end within a line.
      appendFileSync(this.path, this.lines.length === 0 ? `\n${line}` : line);
    } catch (error) {
      if (!this.failed) say(`The journal cannot be written (${messageOf(error)}), so this run cannot be resumed.`);
      this.failed = true;
    }
    this.lines.push(line);
  }

  async dropEarlierRuns(): Promise<void> {
    if (!this.failed) await writeWhole(this.path, this.lines.join(''));
  }
}
