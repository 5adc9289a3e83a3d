import type { Generation, GenerationRequest } from '../../core/model';
import { splitReasoning, THINK_OPEN } from '../../core/reasoning';
import type { ModelTokenizer } from './tokenizer';

/** Enough of the prompt for a decoder to see that the reply does not start a text, and to keep its first space. */
const CONTEXT_TOKENS = 4;
const INCOMPLETE_CHARACTER = '\uFFFD';
/** A character is at most four bytes, so what is still incomplete after more tokens than this stays so. */
const MAX_PENDING_TOKENS = 16;

/** Turns a reply's tokens into text as they come, in time linear in their number, and says when to stop. */
export class ReplyWriter {
  private raw = '';
  private finish: Generation['finish'] = 'length';
  private written = 0;
  /** The last tokens that are text already, and those that are not yet. */
  private context: number[];
  private pending: number[] = [];
  private readonly opened: boolean;

  constructor(
    private readonly tokenizer: ModelTokenizer,
    private readonly request: GenerationRequest,
    prompt: readonly number[],
    private readonly maxTokens: number,
  ) {
    this.context = prompt.slice(-CONTEXT_TOKENS);
    this.opened = request.prompt.text.trimEnd().endsWith(THINK_OPEN);
  }

  /** Whether to go on. */
  accept(token: number): boolean {
    const ended = this.tokenizer.endTokens.has(token);
    const last = ended || ++this.written >= this.maxTokens;
    if (ended) this.finish = 'end';
    else this.pending.push(token);
    this.append(last);
    this.cutAtStop();
    this.request.onText?.(this.raw);
    return !last && this.finish !== 'stop';
  }

  result(): Omit<Generation, 'changes'> {
    return { ...splitReasoning(this.raw, this.opened), finish: this.finish };
  }

  private append(last: boolean): void {
    const before = this.tokenizer.decode(this.context);
    const text = this.tokenizer.decode([...this.context, ...this.pending]).slice(before.length);
    if (!last && text.endsWith(INCOMPLETE_CHARACTER) && this.pending.length < MAX_PENDING_TOKENS) return;
    this.raw += text;
    if (text !== '') this.context = this.pending;
    this.pending = [];
  }

  /** Stop strings apply to the answer alone: reasoning is full of blank lines. */
  private cutAtStop(): void {
    const stops = this.request.stop ?? [];
    if (stops.length === 0) return;
    const answer = splitReasoning(this.raw, this.opened).text;
    const cut = Math.min(...stops.map((stop) => answer.indexOf(stop)).filter((index) => index >= 0));
    if (cut === Infinity) return;
    this.raw = this.raw.slice(0, this.raw.length - answer.length + cut);
    this.finish = 'stop';
  }
}
