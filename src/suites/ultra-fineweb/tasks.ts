/** Prompts follow the Lighteval task file of CCI3-HQ, which the authors' MiniCPM4 report names as their method. */

import { arcChallenge, arcEasy } from '../../benchmarks/arc';
import { cEval } from '../../benchmarks/ceval';
import { CEVAL_SUBJECTS } from '../../benchmarks/ceval-subjects';
import { cmmlu } from '../../benchmarks/cmmlu';
import { CMMLU_SUBJECTS } from '../../benchmarks/cmmlu-subjects';
import { commonsenseQa } from '../../benchmarks/commonsenseqa';
import { hellaSwag, withoutMarkup } from '../../benchmarks/hellaswag';
import { mmlu, subjectInWords } from '../../benchmarks/mmlu';
import { openBookQaValidation } from '../../benchmarks/openbookqa';
import { piqa } from '../../benchmarks/piqa';
import type { Question } from '../../benchmarks/question';
import { siqa } from '../../benchmarks/siqa';
import { winoGrande } from '../../benchmarks/winogrande';
import type { Item } from '../../core/benchmark';
import type { Task } from '../../core/task';
import { type ChoiceProtocol, type ChoiceQuestion, choiceTask, cloze, questionAndAnswer } from '../choice';

interface Entry<Row> extends Pick<ChoiceProtocol<Row>, 'title' | 'benchmark' | 'pose'> {
  readTokens: number;
}

function task<Row>(name: string, { readTokens, ...entry }: Entry<Row>): Task<Row> {
  return choiceTask({
    ...entry,
    id: `ultra-fineweb/${name}`,
    version: 1,
    protocol: 'cloze',
    shots: 0,
    average: 'micro',
    normalised: 'acc_norm_nospace',
    cost: { readTokens, writtenTokens: 0 },
  });
}

/** Lighteval gives each subject of an exam the same weight, whatever its size. */
const exam = (name: string, entry: Entry<Question>): Task<Question> => ({ ...task(name, entry), average: 'macro' });

const bareQuestion = ({ row }: Item<Question>): ChoiceQuestion => cloze(row.question, row);

export const ENGLISH_TASKS: readonly Task[] = [
  exam('mmlu', {
    title: 'MMLU',
    benchmark: mmlu,
    readTokens: 93,
    pose: ({ subject, row }) =>
      cloze(`The following are questions about ${subjectInWords(subject)}.\nQuestion: ${row.question}\nAnswer:`, row),
  }),
  task('arc-challenge', { title: 'ARC-C', benchmark: arcChallenge, readTokens: 48, pose: questionAndAnswer }),
  task('arc-easy', { title: 'ARC-E', benchmark: arcEasy, readTokens: 38, pose: questionAndAnswer }),
  task('commonsenseqa', { title: 'CommonsenseQA', benchmark: commonsenseQa, readTokens: 18, pose: bareQuestion }),
  task('hellaswag', {
    title: 'HellaSwag',
    benchmark: hellaSwag,
    readTokens: 150,
    // The context keeps a final space and each ending brings its own, so two spaces stand between them.
    pose: ({ row }) => cloze(withoutMarkup(`${row.question} `), { ...row, choices: row.choices.map(withoutMarkup) }),
  }),
  task('openbookqa', { title: 'OpenBookQA', benchmark: openBookQaValidation, readTokens: 21, pose: bareQuestion }),
  task('piqa', { title: 'PIQA', benchmark: piqa, readTokens: 45, pose: questionAndAnswer }),
  task('siqa', { title: 'SIQA', benchmark: siqa, readTokens: 33, pose: bareQuestion }),
  task('winogrande', {
    title: 'WinoGrande',
    benchmark: winoGrande,
    readTokens: 27,
    // The space before the blank stays in the context, so it is scored but not counted in the option's length.
    pose: ({ row }) => ({
      context: row.before,
      continuations: row.options.map((option) => `${option} ${row.after}`),
      gold: row.gold,
    }),
  }),
];

export const CHINESE_TASKS: readonly Task[] = [
  exam('ceval', {
    title: 'C-Eval',
    benchmark: cEval,
    readTokens: 206,
    pose: ({ subject = '', row }) => {
      const header = `以下是中国关于${CEVAL_SUBJECTS[subject]}考试的单项选择题，请选出其中的正确答案。`;
      return cloze(`${header}\n题目：${row.question}\n答案：`, row);
    },
  }),
  exam('cmmlu', {
    title: 'CMMLU',
    benchmark: cmmlu,
    readTokens: 177,
    pose: ({ subject = '', row }) => {
      const header = `以下是关于${CMMLU_SUBJECTS[subject]}的单项选择题，请直接给出正确答案的选项。`;
      return cloze(`${header}\n题目：${row.question}\n答案是：`, row);
    },
  }),
];
