import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { findBrowser } from '../../src/cli/find-browser';

const FLAGS = [
  '--headless',
  '--no-sandbox',
  '--remote-debugging-pipe',
  '--disable-background-networking',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** A tab that can be hidden, over the bare DevTools protocol: Playwright keeps all its pages visible and unthrottled. */
export async function openPlainTab(url) {
  const profile = mkdtempSync(join(tmpdir(), 'pocket-eval-profile-'));
  const stdio = ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'];
  const child = spawn(await findBrowser(), [...FLAGS, `--user-data-dir=${profile}`], { stdio });
  const [toBrowser, fromBrowser] = child.stdio.slice(3);
  onTestFinished(async () => {
    void send('Browser.close');
    await once(child, 'close');
    rmSync(profile, { recursive: true, maxRetries: 10 });
  });

  const waiting = [];
  let unread = '';
  fromBrowser.setEncoding('utf8').on('data', (text) => {
    const messages = (unread + text).split('\0');
    unread = messages.pop();
    for (const reply of messages.map((message) => JSON.parse(message))) waiting[reply.id]?.(reply);
  });
  async function send(method, params = {}, sessionId = undefined) {
    const { error, result } = await new Promise((answered) => {
      toBrowser.write(`${JSON.stringify({ id: waiting.push(answered) - 1, method, params, sessionId })}\0`);
    });
    const failure = error?.message ?? result.exceptionDetails?.exception.description;
    if (failure) throw new Error(failure);
    return result;
  }

  const { targetId } = await send('Target.createTarget', { url });
  const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
  return {
    async evaluate(code) {
      const params = { expression: `(${code})()`, awaitPromise: true, returnByValue: true };
      return (await send('Runtime.evaluate', params, sessionId)).result.value;
    },
    hide: () => send('Target.createTarget', { url: 'about:blank', newWindow: false }),
    show: () => send('Page.bringToFront', {}, sessionId),
  };
}
