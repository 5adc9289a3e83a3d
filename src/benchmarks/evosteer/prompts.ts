/** EvoSteer's prompts. The published sets carry them; these rebuild them, and take them apart again. */

const QUESTION = '\nQuestion: ';
const PASSAGES = '\nPassages:\n';
const OPTIONS = '\nOptions:\n';
const FIRST_TEST = '\nYour code should pass this test:\n';
const SOLVE = 'Solve the following competition math problem.';

export const LETTERS = ['A', 'B', 'C', 'D'];

export function shortAnswerPrompt(question: string): string {
  return `Answer the question. Give a short answer only.${QUESTION}${question}`;
}

export function passagesPrompt(question: string, passages: readonly { title: string; text: string }[]): string {
  const lines = passages.map(({ title, text }) => `[${title}] ${text}`).join('\n');
  return `Answer the question using the passages. Give a short answer only.${QUESTION}${question}${PASSAGES}${lines}`;
}

export function letterPrompt(noun: 'question' | 'medical question', question: string, options: string[]): string {
  const lines = options.map((option, index) => `${LETTERS[index]}. ${option}`).join('\n');
  const request = `Answer the following ${noun} by choosing one option.`;
  return `${request}${QUESTION}${question}${OPTIONS}${lines}\nEnd your reply with 'Answer: <letter>'.`;
}

export function mathPrompt(problem: string): string {
  return `${SOLVE} Put the final answer in \\boxed{}.\n${problem}`;
}

export function aimePrompt(problem: string): string {
  return `${SOLVE} The answer is an integer from 0 to 999. Put the final answer in \\boxed{}.\n${problem}`;
}

export function codePrompt(statement: string, firstTest: string): string {
  return `${statement}${FIRST_TEST}${firstTest}`;
}

/** The question alone, without instructions, passages or options. Any other text comes back whole. */
export function questionOf(prompt: string): string {
  const start = prompt.indexOf(QUESTION);
  if (start >= 0)
    return prompt
      .slice(start + QUESTION.length)
      .split(PASSAGES)[0]
      .split(OPTIONS)[0];
  if (prompt.startsWith(SOLVE)) return prompt.slice(prompt.indexOf('\n') + 1);
  return prompt.split(FIRST_TEST)[0];
}

/** Joined again, the two give the prompt. Each passage starts with its line break. */
export function splitPassages(prompt: string): { question: string; passages: string[] } {
  const start = prompt.indexOf(PASSAGES);
  if (start < 0) return { question: prompt, passages: [] };
  const end = start + PASSAGES.length - 1;
  return { question: prompt.slice(0, end), passages: prompt.slice(end).split(/(?=\n\[)/) };
}
