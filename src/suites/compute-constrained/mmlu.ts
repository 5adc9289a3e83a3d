import { mmlu, mmluShots, subjectInWords } from '../../benchmarks/mmlu';
import { LETTERS, type Question } from '../../benchmarks/question';
import type { Model } from '../../core/model';
import { choiceTask, spaced } from '../choice';

const SHOTS = 5;

function lettered({ question, choices }: Question): string {
  return [question, ...choices.map((choice, index) => `${LETTERS[index]}. ${choice}`), 'Answer:'].join('\n');
}

function promptFor(subject: string, shots: readonly Question[], question: Question): string {
  // The authors' header has two spaces after "about", and they trim no question.
  const header = `The following are multiple choice questions (with answers) about  ${subjectInWords(subject)}.`;
  const examples = shots.map((shot) => `${lettered(shot)} ${LETTERS[shot.gold]}`);
  return [header, ...examples, lettered(question)].join('\n\n');
}

/** Leaves one place for a beginning-of-sequence token. */
function fits(model: Model, prompt: string): boolean {
  // A token holds at least a byte, so most prompts need not be tokenized here as well as in the engine.
  const bytes = new TextEncoder().encode(prompt).length;
  return bytes < model.window || model.countTokens(prompt) < model.window;
}

export const mmluTask = choiceTask<Question>({
  id: 'compute-constrained/mmlu',
  title: 'MMLU',
  version: 1,
  protocol: 'lettered',
  shots: SHOTS,
  benchmark: mmlu,
  average: 'micro',
  cost: { readTokens: 150, writtenTokens: 0 },

  async prepare(files) {
    await mmluShots(files);
    return [];
  },

  async pose({ subject = '', row }, { model, files }) {
    const shots = [...((await mmluShots(files)).get(subject) ?? [])];
    while (shots.length > 0 && !fits(model, promptFor(subject, shots, row))) shots.pop();
    return {
      context: promptFor(subject, shots, row),
      continuations: spaced(LETTERS.slice(0, row.choices.length)),
      gold: row.gold,
      lastTokenOnly: true,
      changes: shots.length < SHOTS ? [`${shots.length} of ${SHOTS} shots, to fit the window`] : [],
    };
  },
});
