/** EvoSteer's test sets, but for the two environments and GPQA, which is built from the user's file. */

import * as v from 'valibot';
import type { Benchmark, DataFiles, Item, Source } from '../../core/benchmark';
import { checkRows, firstSource, type RowSchema } from '../rows';
import { publishedSources, TEST_SET_SIZE, toItems, type Kind } from './published';
import { readUpstream, rebuildTestSet, UPSTREAM, type RebuiltKind } from './upstream';

const prompt = v.string();

/** HotpotQA has one `answer`. The others list every alias in `answers`. */
const ShortAnswerRow = v.union(
  [
    v.object({ prompt, answers: v.array(v.string()) }),
    v.pipe(
      v.object({ prompt, answer: v.string() }),
      v.transform((row) => ({ prompt: row.prompt, answers: [row.answer] })),
    ),
  ],
  'It needs a prompt and its answers.',
);
export const LetterRow = v.object({
  prompt,
  answer: v.string(),
  options: v.array(v.string()),
  altered: v.optional(v.boolean()),
});
const MathRow = v.object({ prompt, answer: v.string() });
const CodeRow = v.object({ prompt, test_imports: v.array(v.string()), plus_test: v.string() });
/** The upstream file also holds each fix, its tests and hints, which must never reach the model. */
const IssueRow = v.object({ instance_id: v.string(), repo: v.string(), problem_statement: v.string() });

export type ShortAnswerRow = v.InferOutput<typeof ShortAnswerRow>;
export type LetterRow = v.InferOutput<typeof LetterRow>;
export type MathRow = v.InferOutput<typeof MathRow>;
export type CodeRow = v.InferOutput<typeof CodeRow>;
export type IssueRow = v.InferOutput<typeof IssueRow>;

type Credit = Pick<Benchmark, 'title' | 'split' | 'licence' | 'citation'>;

export function describeSet(kind: Kind, credit: Credit): Omit<Benchmark, 'sources'> {
  return { id: `evosteer/${kind}`, expectedRows: TEST_SET_SIZE, order: 'file', ...credit };
}

function testSet<Row>(kind: RebuiltKind, schema: RowSchema<Row>, credit: Credit): Benchmark<Row> {
  const { repo } = UPSTREAM[kind];
  const rebuilt: Source<Row> = async (files) =>
    toItems(rebuildTestSet(kind, await readUpstream(kind, files)), schema, repo);
  return {
    ...describeSet(kind, credit),
    homepage: `https://huggingface.co/datasets/${repo}`,
    sources: [...publishedSources(kind, schema), rebuilt],
  };
}

export const hotpotqa = testSet('hotpotqa', ShortAnswerRow, {
  title: 'HotpotQA',
  split: 'distractor validation',
  licence: 'CC BY-SA 4.0',
  citation: 'Yang et al., 2018 (arXiv:1809.09600)',
});

export const nqOpen = testSet('nq_open', ShortAnswerRow, {
  title: 'NQ-Open',
  split: 'validation',
  licence: 'CC BY-SA 3.0',
  citation: 'Lee et al., 2019 (arXiv:1906.00300)',
});

export const medqa = testSet('medqa', LetterRow, {
  title: 'MedQA',
  split: 'test',
  licence: 'CC BY 4.0',
  citation: 'Jin et al., 2020 (arXiv:2009.13081)',
});

export const aime2026: Benchmark<MathRow> = {
  ...testSet('aime_2026', MathRow, {
    title: 'AIME 2026',
    split: '2026',
    licence: 'CC BY-NC-SA 4.0',
    citation: 'Mathematical Association of America, 2026, transcribed by MathArena',
  }),
  expectedRows: 30,
};

export const mbppPlus = testSet('mbpp_plus', CodeRow, {
  title: 'MBPP+',
  split: 'test',
  licence: 'Apache-2.0',
  citation: 'Liu et al., 2023 (arXiv:2305.01210)',
});

export const triviaqa = testSet('triviaqa', ShortAnswerRow, {
  title: 'TriviaQA',
  split: 'rc.nocontext validation',
  licence: 'Apache-2.0',
  citation: 'Joshi et al., 2017 (arXiv:1705.03551)',
});

export const musique = testSet('musique', ShortAnswerRow, {
  title: 'MuSiQue',
  split: 'dev',
  licence: 'CC BY 4.0',
  citation: 'Trivedi et al., 2022 (arXiv:2108.00573)',
});

export const mathHard = testSet('math_hard', MathRow, {
  title: 'MATH-Hard',
  split: 'level 5 test',
  licence: 'MIT for the original release',
  citation: 'Hendrycks et al., 2021 (arXiv:2103.03874)',
});

const sweBenchIds = testSet('swe_bench_verified', v.object({}), {
  title: 'SWE-bench Verified',
  split: 'test',
  licence: 'not confirmed; it quotes twelve open-source projects',
  citation: 'Jimenez et al., 2024 (arXiv:2310.06770), verified with OpenAI',
});

/** EvoSteer publishes only the ids. The issues' text is upstream. */
async function readIssues(files: DataFiles): Promise<Item<IssueRow>[]> {
  const issues = checkRows(IssueRow, await readUpstream('swe_bench_verified', files), sweBenchIds.title);
  const chosen = await firstSource(sweBenchIds.title, sweBenchIds.sources, files);
  return chosen.flatMap(({ id }) => issues.filter((row) => row.instance_id === id).map((row) => ({ id, row })));
}

export const sweBenchVerified: Benchmark<IssueRow> = { ...sweBenchIds, sources: [readIssues] };
