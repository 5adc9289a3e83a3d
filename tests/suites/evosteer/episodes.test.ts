import { describe, expect, test } from 'vitest';
import { writePack } from '../../../src/environments/webshop/catalogue';
import { alfworld, alfworldLikeliest } from '../../../src/suites/evosteer/alfworld';
import { matchCommand, readMove } from '../../../src/suites/evosteer/episodes/read-reply';
import { webshop } from '../../../src/suites/evosteer/webshop';
import { fakeModel, taskContext } from '../../support/fake-model';
import { KITCHEN, KITCHEN_SOLUTION } from '../../support/kitchen';
import { packOf, TEA_SHOP } from '../../support/webshop';

const kitchen = { id: 'kitchen', row: KITCHEN };
const actionsOf = ({ transcript }) => transcript.slice(1).map(({ action }) => action);

/** Gives the replies in turn, then the last one for ever. */
function scripted(replies, options = {}) {
  const prompts = [];
  const reply = ({ prompt }) => replies[Math.min(prompts.push(prompt.text), replies.length) - 1];
  return { model: fakeModel({ reply, ...options }), prompts };
}

test.each([
  ['Thought: it is cold.\nAction: open fridge 1', { thought: 'it is cold.', action: 'open fridge 1' }],
  ['**Thought:** hm\n- **Action**: `Go to Table 1`.', { thought: 'hm', action: 'go to table 1' }],
  ['My next action: look, maybe\nAction: "help"\nAction: inventory', { action: 'help' }],
  ['So, action: look', { action: 'look' }],
  ['__Action:__ click[Next >]', { action: 'click[next >]' }],
  ['Action: click[a*b #2]', { action: 'click[a*b #2]' }],
])('reads the move in %j', (reply, move) => {
  expect(readMove(reply)).toMatchObject(move);
});

test('shelf 1 is not found in shelf 12, and the longest command wins', () => {
  const admissible = ['go to shelf 1', 'go to shelf 12', 'look'];
  expect(matchCommand('i look and go to shelf 12, then rest', admissible)).toBe('go to shelf 12');
  expect(matchCommand('go to shelf 13', admissible)).toBeUndefined();
});

describe('ALFWorld', () => {
  const solving = KITCHEN_SOLUTION.map((action) => `Thought: on we go\nAction: ${action}`);

  test.each([true, false])('a win, with each prompt extending the one before (chat template: %s)', async (chat) => {
    const { model, prompts } = scripted(solving, { chat });
    const verdict = await alfworld.run(kitchen, taskContext(model));
    expect(verdict).toMatchObject({ outcome: 'answered', metrics: { success: 1 }, prompt: prompts[0] });
    expect(verdict.changes).toEqual(chat ? undefined : ['no chat template']);
    expect(verdict.transcript[0]).toEqual({ observation: expect.stringContaining('Welcome') });
    expect(verdict.transcript[1].thought).toBe('on we go');
    expect(actionsOf(verdict)).toEqual(KITCHEN_SOLUTION);
    prompts.slice(1).forEach((prompt, i) => expect(prompt.slice(0, prompts[i].length)).toBe(prompts[i]));
  });

  test('an impossible action is asked for again once at no cost, and then sent as it is', async () => {
    const { model } = scripted(['Action: fly', solving[0], 'Action: fly', 'Action: swim', ...solving.slice(1)]);
    const verdict = await alfworld.run(kitchen, taskContext(model));
    expect(actionsOf(verdict)).toEqual([KITCHEN_SOLUTION[0], 'swim', ...KITCHEN_SOLUTION.slice(1)]);
    expect(verdict.transcript[2].observation).toBe('Nothing happens.');
  });

  test('50 steps end an episode, and replies that never name an action are told apart', async () => {
    const lost = await alfworld.run(kitchen, taskContext(scripted(['Action: look']).model));
    expect(lost).toMatchObject({ outcome: 'cut-short', metrics: { success: 0 }, transcript: { length: 51 } });
    const mute = await alfworld.run(kitchen, taskContext(scripted(['Hello']).model, { settings: { maxNewTokens: 8 } }));
    expect(mute).toMatchObject({ outcome: 'unparsed', changes: ['token cap of 8 in place of 160'] });
  });

  test('history goes in a few big blocks when the window is full, and the task stays', async () => {
    const { model, prompts } = scripted(['Action: look'], { window: 4000 });
    const verdict = await alfworld.run(kitchen, taskContext(model));
    const restarts = prompts.slice(1).filter((prompt, i) => !prompt.startsWith(prompts[i])).length;
    expect(restarts).toBeGreaterThan(0);
    expect(restarts).toBeLessThan(5);
    expect(prompts.every((prompt) => prompt.length <= 4000 - 160 && prompt.includes(KITCHEN.task))).toBe(true);
    expect(verdict.changes).toEqual(['history shortened to fit the window']);
  });

  test('the second mode takes the likeliest admissible command, and is labelled', async () => {
    const score = ({ context, continuation }) => {
      const step = context.match(/^Action:/gm).length - 1;
      return continuation === ` ${KITCHEN_SOLUTION[step]}\n` ? -1 : -5;
    };
    const verdict = await alfworldLikeliest.run(kitchen, taskContext(fakeModel({ score })));
    expect(actionsOf(verdict)).toEqual(KITCHEN_SOLUTION);
    expect(await alfworldLikeliest.prepare()).toEqual([expect.stringContaining('likeliest command')]);
  });

  test('recorded actions win on step 50 but not on step 51, and those after a win are not played', async () => {
    const replay = (idle) => alfworld.replay(kitchen, [...Array(idle).fill('look'), ...KITCHEN_SOLUTION, 'look']);
    expect(await replay(0)).toMatchObject({ metrics: { success: 1 }, transcript: { length: 7 } });
    expect((await replay(44)).metrics).toEqual({ success: 1 });
    expect(await replay(45)).toMatchObject({ outcome: 'cut-short', metrics: { success: 0 } });
  });
});

describe('WebShop', async () => {
  const pack = await writePack(await packOf(TEA_SHOP));
  const files = { supplied: (name) => (name === 'webshop' ? pack : undefined) };
  const goal = { id: '0', row: { asin: 'B000000001' } };
  const actions = ['search[teapot]', 'click[B000000001]', 'click[large]', 'click[Buy Now]'];

  test('says what it needs without a catalogue, and labels the score with one', async () => {
    await expect(webshop.prepare({ supplied: () => undefined })).rejects.toThrow(
      /needs a catalogue pack.*--file webshop=/,
    );
    const labels = ['catalogue of 2 of 2 products', 'title nouns approximated', expect.stringMatching(/seed 0$/)];
    expect(await webshop.prepare(files)).toEqual(labels);
  });

  test('S15: another pack of the same size has other labels, so stored samples are not reused', async () => {
    const listings = TEA_SHOP.listings.map((entry) => ({ ...entry, full_description: 'Hand wash.' }));
    const other = await writePack(await packOf({ ...TEA_SHOP, listings }));
    expect(await webshop.prepare({ supplied: () => other })).not.toEqual(await webshop.prepare(files));
  });

  test('a model buys the right thing, reading the instruction and its cap once', async () => {
    const { model, prompts } = scripted(actions.map((action) => `Thought: yes\nAction: ${action}`));
    const verdict = await webshop.run(goal, taskContext(model, { files }));
    expect(verdict).toMatchObject({ outcome: 'answered', metrics: { success: 1, reward: 1 } });
    expect(verdict.transcript[0].observation).toMatch(/large teapot, and price lower than [345]0\.00 dollars/);
    expect(prompts.at(-1).match(/price lower than/g)).toHaveLength(1);
  });

  test('a partial reward is no success', async () => {
    const verdict = await webshop.replay(goal, actions.toSpliced(2, 1), files);
    expect(verdict).toMatchObject({ outcome: 'answered', metrics: { success: 0, reward: 2 / 3 } });
  });

  test('a goal whose target the pack lacks fails, and is not scored as lost', async () => {
    await expect(webshop.replay({ id: '0', row: { asin: 'B9' } }, actions, files)).rejects.toThrow(/lacks B9/);
  });
});
