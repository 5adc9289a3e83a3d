import * as v from 'valibot';
import { UserError } from '../core/errors';

const LARGEST_FILE_BYTES = 256 * 2 ** 20;

const LineSchema = v.object({
  id: v.pipe(v.union([v.string(), v.pipe(v.number(), v.safeInteger())]), v.transform(String)),
  response: v.nullish(v.string()),
  loglikelihoods: v.nullish(v.array(v.pipe(v.number(), v.finite()))),
  /** For each log-likelihood, whether greedy decoding would have written the text. LAMBADA's accuracy is this. */
  greedy: v.nullish(v.array(v.boolean())),
  actions: v.nullish(v.array(v.string())),
});

export type RecordedLine = v.InferOutput<typeof LineSchema> & {
  /** Such as "Line 3 of replies.jsonl". */
  place: string;
};

/** A file of recorded answers, by item id. */
export async function readRecordedLines(file: File): Promise<Map<string, RecordedLine>> {
  if (file.size > LARGEST_FILE_BYTES) {
    throw new UserError(
      `${file.name} is over ${LARGEST_FILE_BYTES / 2 ** 20} MB. Keep only the ids and answers in it.`,
    );
  }
  const lines = new Map<string, RecordedLine>();
  for (const [index, text] of (await file.text()).split(/\r\n?|\n/).entries()) {
    if (text.trim() === '') continue;
    const line = parseLine(text, `Line ${index + 1} of ${file.name}`);
    if (lines.has(line.id)) throw new UserError(`${line.place} repeats the id "${line.id}". Keep one line an item.`);
    lines.set(line.id, line);
  }
  if (lines.size === 0) throw new UserError(`${file.name} is empty. It needs one JSON object a line.`);
  return lines;
}

function parseLine(text: string, place: string): RecordedLine {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    value = undefined;
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new UserError(
      `${place} is not a JSON object. Write one a line, in UTF-8, such as {"id": "0", "response": "..."}.`,
    );
  }
  const parsed = v.safeParse(LineSchema, value, { abortEarly: true });
  if (parsed.success) return { ...parsed.output, place };
  const [issue] = parsed.issues;
  const field = v.getDotPath(issue);
  if (issue.input === undefined) throw new UserError(`${place} has no "${field}". Add the item's id.`);
  throw new UserError(`${place} has a bad "${field}": expected ${issue.expected ?? 'a usable number'}.`);
}
