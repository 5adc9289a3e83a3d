import * as v from 'valibot';
import type { RemoteFile, Source } from '../core/benchmark';
import { gunzip, jsonLines } from './formats';
import { githubRepo } from './hosts';
import type { Question } from './question';
import { Integer, numberRows, readRows } from './rows';

/** Holds the archives of MMLU and C-Eval as their authors published them. */
export const llamaFactory = githubRepo('thkelper/LLaMA-Factory-PradaLAB', '36097d09ff8271279a3ee22454c211e70e264d3c');

const olmo = githubRepo('allenai/OLMo', '59a53e3f68e546330ca5a99ec626e58f9ab96494');

/** A validation split from the Hub, as OLMo's repository keeps it in Arrow. */
export const olmoValidation = (dataset: string, sha256: string): RemoteFile =>
  olmo(`olmo_data/hf_datasets/${dataset}/validation/data-00000-of-00001.arrow`, { sha256 });

const OlmoRequest = v.object({
  doc_id: Integer,
  doc: v.object({ query: v.string(), choices: v.array(v.string()), gold: Integer }),
});

/** From this number on, the requests repeat each question with no context. */
const FIRST_REPEAT_ID = 1_000_000;

/** A test split, recovered from the requests that OLMo stores for it: one for each option of each question. */
export function olmoTest(task: string, sha256: string): Source<Question> {
  const file = olmo(`olmo_data/oe_eval_tasks/${task}/test_rc_5shot/requests.jsonl.gz`, { sha256 });
  return async (files) => {
    const requests = await readRows(files, file, async (bytes) => jsonLines(await gunzip(bytes)), OlmoRequest);
    const docs = new Map(requests.filter(({ doc_id }) => doc_id < FIRST_REPEAT_ID).map((r) => [r.doc_id, r.doc]));
    return numberRows(
      [...docs.values()].map(({ query, choices, gold }) => ({
        question: query.replace(/^Question: |\nAnswer:$/g, ''),
        choices,
        gold,
      })),
    );
  };
}
