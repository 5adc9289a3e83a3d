/** Prompts and metrics follow the task files of lm-evaluation-harness 0.4.13. */

import { arcChallenge, arcEasy } from '../../benchmarks/arc';
import { commonsenseQa } from '../../benchmarks/commonsenseqa';
import { hellaSwag, withoutMarkup } from '../../benchmarks/hellaswag';
import { mmlu, subjectInWords } from '../../benchmarks/mmlu';
import { openBookQaTest } from '../../benchmarks/openbookqa';
import { piqa } from '../../benchmarks/piqa';
import type { Question } from '../../benchmarks/question';
import { siqa } from '../../benchmarks/siqa';
import { winoGrande } from '../../benchmarks/winogrande';
import type { Task } from '../../core/task';
import { strip } from '../../scoring/python-text';
import { type ChoiceProtocol, choiceTask, cloze, lettered, letteredOptions, questionAndAnswer } from '../choice';

interface Entry<Row> extends Pick<ChoiceProtocol<Row>, 'benchmark' | 'protocol' | 'normalised' | 'pose'> {
  readTokens: number;
}

function task<Row>(name: string, { readTokens, ...entry }: Entry<Row>): Task<Row> {
  return choiceTask({
    ...entry,
    id: `lm-eval/${name}`,
    title: entry.benchmark.title,
    version: 1,
    shots: 0,
    average: 'micro',
    cost: { readTokens, writtenTokens: 0 },
  });
}

const NORMALISED_CLOZE = { protocol: 'cloze', normalised: 'acc_norm' } as const;

const cleaned = (text: string): string => withoutMarkup(strip(text));
const withOptions = (row: Question): string => `${strip(row.question)}\n${letteredOptions(row.choices)}\nAnswer:`;

export const CHOICE_TASKS: readonly Task[] = [
  task('arc_easy', { ...NORMALISED_CLOZE, benchmark: arcEasy, readTokens: 38, pose: questionAndAnswer }),
  task('arc_challenge', { ...NORMALISED_CLOZE, benchmark: arcChallenge, readTokens: 48, pose: questionAndAnswer }),
  task('piqa', { ...NORMALISED_CLOZE, benchmark: piqa, readTokens: 45, pose: questionAndAnswer }),
  task('hellaswag', {
    ...NORMALISED_CLOZE,
    benchmark: hellaSwag,
    readTokens: 150,
    pose: ({ row }) => cloze(cleaned(row.question), { ...row, choices: row.choices.map(cleaned) }),
  }),
  task('winogrande', {
    protocol: 'rest of the sentence',
    benchmark: winoGrande,
    readTokens: 27,
    // Each option goes into the context, so only the words after the blank are scored.
    pose: ({ row }) => ({
      context: row.options.map((option) => row.before + option),
      continuations: row.options.map(() => ` ${row.after}`),
      gold: row.gold,
    }),
  }),
  task('openbookqa', {
    ...NORMALISED_CLOZE,
    benchmark: openBookQaTest,
    readTokens: 19,
    pose: ({ row }) => cloze(row.question, row),
  }),
  task('social_iqa', {
    protocol: 'cloze',
    benchmark: siqa,
    readTokens: 37,
    pose: ({ row }) => cloze(`Q: ${row.question}\nA:`, row),
  }),
  task('commonsense_qa', {
    protocol: 'lettered',
    benchmark: commonsenseQa,
    readTokens: 43,
    pose: ({ row }) => lettered(`Question: ${withOptions(row)}`, row),
  }),
  task('mmlu', {
    protocol: 'lettered',
    benchmark: mmlu,
    readTokens: 118,
    pose: ({ subject, row }) => {
      const header = `The following are multiple choice questions (with answers) about ${subjectInWords(subject)}.`;
      return lettered(`${header}\n\n${withOptions(row)}`, row);
    },
  }),
];
