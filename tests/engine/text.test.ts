import { describe, expect, test } from 'vitest';
import { textModel } from '../support/engine';
import { toSequences } from '../../src/engine/text/sequences';
import { ModelTokenizer } from '../../src/engine/text/tokenizer';
import { byteTokenizer, CHAT_TEMPLATE } from '../support/tiny-model';

const [BOS, EOS, PAD] = [0, 1, 2];
const ids = (text) => [...Buffer.from(text)].map((byte) => byte + 3);

function files({ tokenizerConfig = {}, generationConfig = {}, ...options } = {}) {
  const named = { bos_token: '<s>', eos_token: { content: '</s>' }, chat_template: CHAT_TEMPLATE };
  return {
    tokenizer: byteTokenizer(options),
    tokenizerConfig: { ...named, ...tokenizerConfig },
    config: {},
    generationConfig,
  };
}

const sequenceOf = (request, options, window = 100) =>
  toSequences([request], new ModelTokenizer(files(options)), window)[0];

/** A model that writes `script` and then its end token, and keeps the prompts that it was given. */
function scripted(script, { window = 1000, settings, ...options } = {}) {
  const prompts = [];
  const generate = async (prompt, accept) => {
    prompts.push(prompt);
    const tokens = [...(typeof script === 'string' ? ids(script) : script), EOS];
    while (accept(tokens.shift()));
  };
  const model = textModel({ window, generate }, options.files ?? files(options), settings);
  const ask = (request = {}, text = 'Hi') => model.generate({ prompt: { text }, maxNewTokens: 100, ...request });
  return { model, prompts, ask };
}

describe('tokens to score', () => {
  test('S1: a token that spans context and answer is scored', () => {
    const merges = [
      ['A', 'n'],
      ['An', 's'],
      ['Ans', 'w'],
    ];
    expect(sequenceOf({ context: 'x Ans', continuation: 'w' }, { merges })).toMatchObject({
      tokens: [...ids('x '), 261],
      scored: 1,
    });
    expect(sequenceOf({ context: 'Ans', continuation: 'w' }, { merges })).toMatchObject({
      tokens: [BOS, 261],
      scored: 1,
    });
  });

  test('S6: after a cut only the answer is scored, and the cut is marked', () => {
    const request = { context: 'abc', continuation: 'de' };
    expect(sequenceOf(request, {}, 3)).toEqual({ tokens: ids('bcde'), scored: 2, truncated: true });
    expect(sequenceOf(request, {}, 4)).toEqual({ tokens: ids('abcde'), scored: 2, truncated: false });
    expect(() => sequenceOf(request, {}, 1)).toThrow(/2 tokens.*window of 1/);
  });

  test("whitespace that ends the context is scored with the answer, by Python's idea of whitespace", () => {
    expect(sequenceOf({ context: 'a \x1f\n', continuation: 'b' }).scored).toBe(4);
    expect(sequenceOf({ context: 'a\uFEFF', continuation: 'b' }).scored).toBe(1);
  });

  test('a lettered protocol scores the last token alone', () => {
    expect(sequenceOf({ context: 'a:', continuation: ' B', lastTokenOnly: true })).toMatchObject({
      tokens: ids('a:B'),
      scored: 1,
    });
  });

  test('options that repeat are scored once, so they tie exactly', async () => {
    let calls = 0;
    const model = textModel({ window: 50, score: async () => ({ loglikelihood: -++calls }) }, files());
    const scores = await model.loglikelihood(
      [' a', ' b', ' a'].map((continuation) => ({ context: 'Q', continuation })),
    );
    expect(scores.map(({ loglikelihood }) => loglikelihood)).toEqual([-1, -2, -1]);
  });
});

test.each(['{{ bos_token }}', ''])(
  'S2: a tokenizer that adds BOS gives exactly one, bare or in a template that starts with %j',
  async (start) => {
    const tokenizerConfig = { chat_template: `${start}{{ messages[0].content }}` };
    const { model, prompts, ask } = scripted('', { addsBos: true, tokenizerConfig });
    await ask();
    await ask({}, '<s>Hi');
    await ask({ prompt: model.chatPrompt([{ role: 'user', content: 'Hi' }]) });
    expect(prompts).toEqual(Array(3).fill([BOS, ...ids('Hi')]));
    expect(sequenceOf({ context: 'H', continuation: 'i' }, { addsBos: true }).tokens).toEqual([BOS, ...ids('Hi')]);
  },
);

test("Llama's tokenizer class follows add_bos_token over the tokenizer's own file", () => {
  const tokenizerConfig = { tokenizer_class: 'LlamaTokenizer', add_bos_token: false };
  expect(new ModelTokenizer(files({ addsBos: true, tokenizerConfig })).opening).toEqual([]);
});

describe('chat templates', () => {
  const chat = (chat_template, messages, settings) =>
    scripted('', { tokenizerConfig: { chat_template }, settings }).model.chatPrompt(messages);
  const user = { role: 'user', content: 'Hi' };

  test('S3: a refused system message moves into the first user turn, and that is recorded', () => {
    const strict = `{% if messages[0].role == 'system' %}{{ raise_exception('no system role') }}{% endif %}${CHAT_TEMPLATE}`;
    expect(chat(strict, [{ role: 'system', content: 'Be brief.' }, user])).toMatchObject({
      text: 'user: Be brief.\n\nHi\nassistant:',
      changes: ['system message moved into the first user turn'],
    });
  });

  test('S4: shots as chat alternate, each answer once in an assistant turn', () => {
    const shots = ['1', '2'].flatMap((n) => [
      { role: 'user', content: `q${n}` },
      { role: 'assistant', content: `a${n}` },
    ]);
    expect(chat(CHAT_TEMPLATE, [...shots, user]).text).toBe(
      'user: q1\nassistant: a1\nuser: q2\nassistant: a2\nuser: Hi\nassistant:',
    );
  });

  test("the date is the recipe's, and thinking is off unless asked for", () => {
    const template =
      '{% if strftime_now is defined %}{{ strftime_now("%d %b %Y") }}{% endif %}{% if enable_thinking %}!{% endif %}';
    expect(chat(template, [user]).text).toBe('01 Jan 2025');
    expect(chat(template, [user], { date: '2024-07-26', thinking: true }).text).toBe('26 Jul 2024!');
  });

  test('the default of several named templates is used, and a model may have none', () => {
    expect(
      chat(
        [
          { name: 'tools', template: 'a' },
          { name: 'default', template: 'b' },
        ],
        [user],
      ).text,
    ).toBe('b');
    expect(chat(undefined, [user])).toBeUndefined();
  });

  test('a broken template is named as the cause', () => {
    expect(() => chat('{% if', [user])).toThrow(/chat template failed/);
  });
});

describe('replies', () => {
  test('S7: a stop string is whole, also across tokens', async () => {
    expect(await scripted('Quite: 4\nQ: x').ask({ stop: ['Q:'] })).toMatchObject({
      text: 'Quite: 4\n',
      finish: 'stop',
    });
  });

  test('every end token of the generation config ends a reply', async () => {
    const { ask } = scripted([...ids('a'), PAD, ...ids('b')], { generationConfig: { eos_token_id: [7, PAD] } });
    expect(await ask()).toMatchObject({ text: 'a', finish: 'end' });
  });

  test('S8: reasoning is kept apart, and reasoning that never ends leaves no answer', async () => {
    const stop = ['\n\n'];
    expect(await scripted('<think>a,\n\nb</think>\n\nYes\n\nNo').ask({ stop })).toMatchObject({
      text: 'Yes',
      reasoning: 'a,\n\nb',
    });
    expect(await scripted('<think>abc').ask({ maxNewTokens: 8 })).toMatchObject({
      text: '',
      reasoning: 'a',
      finish: 'length',
    });
    expect(await scripted('a, b').ask({}, 'Hi<think>\n')).toMatchObject({ text: '', reasoning: 'a, b' });
  });

  test.each(['! ! !', '    return 1', ' 下列🍣'])(
    'S17: %j comes back unchanged, and streams in whole characters',
    async (text) => {
      const streamed = [];
      expect((await scripted(text).ask({ onText: (soFar) => streamed.push(soFar) })).text).toBe(text);
      expect(streamed.filter((soFar) => !text.startsWith(soFar))).toEqual([]);
    },
  );

  test("S17: a decoder that strips a text's first space keeps a reply's", async () => {
    const stripping = files();
    const strip = { type: 'Strip', content: ' ', start: 1, stop: 0 };
    stripping.tokenizer.decoder = { type: 'Sequence', decoders: [{ type: 'ByteLevel' }, strip] };
    expect((await scripted('  a b', { files: stripping }).ask()).text).toBe('  a b');
  });

  test('a window that cuts the prompt or the reply is recorded', async () => {
    expect((await scripted('ab', { window: 20 }).ask()).changes).toEqual([]);
    const { ask, prompts } = scripted('a'.repeat(50), { window: 20 });
    expect(await ask({}, 'x'.repeat(30))).toMatchObject({
      text: 'aaaaa',
      changes: ['prompt cut to fit the window', 'reply cut to fit the window'],
    });
    expect(prompts[0]).toHaveLength(15);
  });

  test("a prompt can be cut as lm-eval cuts it, to the window less the reply's cap", async () => {
    const { ask, prompts } = scripted('a', { window: 20 });
    for (const maxNewTokens of [12, 20]) await ask({ maxNewTokens, reserveCap: true }, `${'x'.repeat(20)}question`);
    expect(prompts).toEqual([ids('question'), ids('xxxxxxxquestion')]);
  });
});
