import type { ChatPrompt, Generation, GenerationRequest, Likelihood, LikelihoodRequest } from '../../core/model';
import { PROMPT_CUT, type Message, type Model } from '../../core/model';
import type { TokenModel } from '../token-model';
import type { ChatFormat } from './chat';
import { ReplyWriter } from './reply-writer';
import { orStart, toSequences } from './sequences';
import type { ModelTokenizer } from './tokenizer';

/** A prompt is cut only if it would leave the reply less than this share of the window. */
const MIN_REPLY_SHARE = 1 / 4;

function roomForReply({ maxNewTokens, reserveCap }: GenerationRequest, window: number): number {
  if (reserveCap && maxNewTokens < window) return maxNewTokens;
  return Math.min(maxNewTokens, Math.floor(MIN_REPLY_SHARE * window));
}

/** The text side of a model, the same on every path. */
export class TextModel implements Model {
  readonly window: number;

  constructor(
    private readonly tokens: TokenModel,
    private readonly tokenizer: ModelTokenizer,
    private readonly chat: ChatFormat | undefined,
  ) {
    this.window = tokens.window;
  }

  countTokens(text: string): number {
    return this.tokenizer.encode(text).length;
  }

  chatPrompt(messages: readonly Message[]): ChatPrompt | undefined {
    return this.chat?.(messages);
  }

  async loglikelihood(requests: readonly LikelihoodRequest[]): Promise<Likelihood[]> {
    // Repeated options are scored once, so that they tie exactly and the first wins.
    const scores = new Map<string, Promise<Omit<Likelihood, 'truncated'>>>();
    return Promise.all(
      toSequences(requests, this.tokenizer, this.window).map(async ({ tokens, scored, truncated }) => {
        const key = `${scored} ${tokens.join()}`;
        const score = scores.get(key) ?? this.tokens.score({ tokens, scored });
        scores.set(key, score);
        return { ...(await score), truncated };
      }),
    );
  }

  async generate(request: GenerationRequest): Promise<Generation> {
    const { tokenizer, window } = this;
    const whole = orStart(tokenizer.encodeOpened(request.prompt.text), tokenizer);
    const prompt = whole.slice(-(window - roomForReply(request, window)));
    const maxTokens = Math.min(request.maxNewTokens, window - prompt.length);

    const writer = new ReplyWriter(tokenizer, request, prompt, maxTokens);
    await this.tokens.generate(prompt, (token) => writer.accept(token));
    const reply = writer.result();
    const changes: string[] = [];
    if (prompt.length < whole.length) changes.push(PROMPT_CUT);
    if (maxTokens < request.maxNewTokens && reply.finish === 'length') changes.push('reply cut to fit the window');
    return { ...reply, changes };
  }
}
