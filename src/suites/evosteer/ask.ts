import type { ChatPrompt, Model } from '../../core/model';
import type { TaskContext } from '../../core/task';
import { ask, type Reply } from '../reply';

/** A user message whose middle may lose pieces from the end. What stands before and after it is never cut. */
export interface Message {
  before: string;
  pieces?: readonly string[];
  after?: string;
  /** Labels the sample if pieces are dropped. */
  whenCut?: string;
}

/** For the start token that a model may put before a bare prompt. */
const SPARE_TOKENS = 1;

export async function askAsUser(context: TaskContext, message: Message, maxNewTokens: number): Promise<Reply> {
  const { model, settings } = context;
  // A cap near the window's size must not crowd out every passage.
  const replyTokens = Math.min(settings.maxNewTokens ?? maxNewTokens, Math.floor(model.window / 2));
  return ask(context, { prompt: fitted(model, message, model.window - replyTokens - SPARE_TOKENS), maxNewTokens });
}

function fitted(model: Model, message: Message, maxTokens: number): ChatPrompt {
  const { before, pieces = [], after = '', whenCut = '' } = message;
  const withPieces = (count: number): ChatPrompt => promptFor(model, before + pieces.slice(0, count).join('') + after);
  const fits = ({ text }: ChatPrompt): boolean => model.countTokens(text) <= maxTokens;

  const whole = withPieces(pieces.length);
  if (pieces.length === 0 || fits(whole)) return whole;
  let [kept, tooMany] = [0, pieces.length];
  while (tooMany - kept > 1) {
    const middle = Math.floor((kept + tooMany) / 2);
    if (fits(withPieces(middle))) kept = middle;
    else tooMany = middle;
  }
  const cut = withPieces(kept);
  return { ...cut, changes: [...cut.changes, whenCut] };
}

function promptFor(model: Model, content: string): ChatPrompt {
  return model.chatPrompt([{ role: 'user', content }]) ?? { text: content, changes: [] };
}
