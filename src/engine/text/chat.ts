import { Template } from '@huggingface/jinja';
import { messageOf, UserError } from '../../core/errors';
import type { ChatPrompt, Message } from '../../core/model';
import type { JsonObject } from '../../core/model-files';
import type { Settings } from '../../core/recipe';
import { tokenText } from './tokenizer';

export type ChatFormat = (messages: readonly Message[]) => ChatPrompt;

function formatDate(isoDate: string, format: string): string {
  const [year, month, day] = isoDate.split('-');
  const name = (options: Intl.DateTimeFormatOptions): string =>
    new Date(isoDate).toLocaleDateString('en-US', { ...options, timeZone: 'UTC' });
  const fields: Record<string, string> = {
    ...{ Y: year, y: year.slice(2), m: month, d: day, '-d': String(Number(day)), H: '00', M: '00', S: '00' },
    ...{ b: name({ month: 'short' }), B: name({ month: 'long' }), A: name({ weekday: 'long' }), '%': '%' },
  };
  return format.replace(/%(-?.)/g, (directive, field: string) => fields[field] ?? directive);
}

/** A config holds one template, or a list of named ones. */
function templateSource(stored: unknown): string | undefined {
  const source: unknown = Array.isArray(stored) ? stored.find((entry) => entry?.name === 'default')?.template : stored;
  return typeof source === 'string' ? source : undefined;
}

/** The model's own chat template, or undefined if it has none. */
export function chatFormat(tokenizerConfig: JsonObject, { thinking, date }: Settings): ChatFormat | undefined {
  const source = templateSource(tokenizerConfig.chat_template);
  if (source === undefined) return undefined;
  const specials = Object.entries(tokenizerConfig).filter(([name]) => name.endsWith('_token'));
  const variables = {
    ...Object.fromEntries(specials.map(([name, value]) => [name, tokenText(value)])),
    // transformers passes these as None, which a template can tell from undefined.
    tools: null,
    documents: null,
    add_generation_prompt: true,
    enable_thinking: thinking,
    recipe_date: (format: string) => formatDate(date, format),
  };
  let template: Template | undefined;
  const render = (messages: readonly Message[], changes: string[]): ChatPrompt => {
    // The library's own date function cannot be replaced, and would make a prompt change from day to day.
    template ??= new Template(source.replaceAll('strftime_now', 'recipe_date'));
    return { text: template.render({ ...variables, messages }), changes };
  };

  const format: ChatFormat = (messages) => {
    try {
      return render(messages, []);
    } catch (error) {
      const [system, user, ...rest] = messages;
      if (system.role !== 'system' || !user) {
        throw new UserError(`The model's chat template failed: ${messageOf(error)}. Repair or remove the template.`);
      }
      const merged = format([{ role: 'user', content: `${system.content}\n\n${user.content}` }, ...rest]);
      return { ...merged, changes: ['system message moved into the first user turn'] };
    }
  };
  return format;
}
