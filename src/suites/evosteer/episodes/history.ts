import type { Model, Prompt } from '../../../core/model';

/** The most that an agent reads at a step, so that keys and values stay small in a model with a long window. */
const HISTORY_TOKENS = 4096;

export interface Turn {
  reply: string;
  /** What the agent was told next. */
  feedback: string;
}

/**
 * An episode's prompt. It grows only at its end, so that the engine reads each token once. When it is full, the
 * older half of the turns goes at once: dropping one a step would change the prefix at every step.
 */
export class History {
  readonly changes = new Set<string>();
  readonly #model: Model;
  readonly #opening: string;
  #turns: Turn[] = [];

  constructor(model: Model, opening: string) {
    this.#model = model;
    this.#opening = opening;
  }

  add(turn: Turn): void {
    this.#turns.push(turn);
  }

  /** `render` is called again after turns are dropped. The opening and the last turn always stay. */
  fit<Rendered extends Prompt>(render: (opening: string, turns: Turn[]) => Rendered, replyTokens: number): Rendered {
    const room = Math.min(HISTORY_TOKENS, this.#model.window - replyTokens);
    let prompt = render(this.#opening, this.#turns);
    while (this.#turns.length > 1 && this.#model.countTokens(prompt.text) > room) {
      if (room < HISTORY_TOKENS) this.changes.add('history shortened to fit the window');
      this.#turns = this.#turns.slice(Math.ceil(this.#turns.length / 2));
      prompt = render(this.#opening, this.#turns);
    }
    return prompt;
  }
}

/** The episode as running text, which ends with `cue`. */
export function plainPrompt(opening: string, turns: readonly Turn[], cue: string): Prompt {
  const lines = [opening, ...turns.flatMap(({ reply, feedback }) => [reply, feedback]), cue];
  return { text: lines.join('\n') };
}
