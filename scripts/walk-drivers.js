// Each driver starts a browser and gives its `version`, `visit(url)`, `evaluate(expression)` and `close()`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../tests/support/browser';
import { listen } from '../tests/support/hub';

const PATIENCE_MS = 90_000;

/** The first truthy answer. Errors are waited out too, since a page may be reloading. */
export async function until(what, ask) {
  let lastError = '';
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(300)) {
    const answer = await ask().catch((error) => void (lastError = error.message));
    if (answer) return answer;
  }
  throw new Error(`Waited in vain for "${what}". ${lastError}`);
}

async function end(child) {
  if (child.kill()) await once(child, 'exit');
}

async function chromium() {
  const context = await launch();
  const [page] = context.pages();
  return {
    version: context.browser()?.version(),
    visit: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    close: () => context.close(),
  };
}

/** Over WebDriver BiDi. Its proxy refuses everything, so it reaches only loopback. */
async function firefox(scratch) {
  const profile = mkdtempSync(join(scratch, 'firefox-'));
  const proxy = await listen((_, response) => response.writeHead(502).end());
  const port = Number(new URL(proxy.url).port);
  const settings = { type: 1, http: '127.0.0.1', http_port: port, ssl: '127.0.0.1', ssl_port: port };
  const preferences = Object.entries({ ...settings, failover_direct: false, allow_bypass: false }).map(
    ([name, value]) => `user_pref("network.proxy.${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, 'user.js'), preferences.join(''));
  const flags = ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port', '0'];
  const child = spawn('firefox-esr', flags, { stdio: 'ignore' });
  const address = await until('Firefox', async () =>
    JSON.parse(readFileSync(join(profile, 'WebDriverBiDiServer.json'), 'utf8')),
  );
  const socket = new WebSocket(`ws://127.0.0.1:${address.ws_port}/session`);
  await once(socket, 'open');

  const waiting = [];
  socket.onmessage = ({ data }) => {
    const reply = JSON.parse(data);
    waiting[reply.id]?.(reply);
  };
  async function send(method, params) {
    const reply = await new Promise((answered) => {
      socket.send(JSON.stringify({ id: waiting.push(answered) - 1, method, params }));
    });
    const failure = reply.error ? reply.message : reply.result.exceptionDetails?.text;
    if (failure) throw new Error(failure);
    return reply.result;
  }

  const { capabilities } = await send('session.new', { capabilities: {} });
  const { context } = await send('browsingContext.create', { type: 'tab' });
  return {
    version: capabilities.browserVersion,
    visit: (url) => send('browsingContext.navigate', { context, url, wait: 'interactive' }),
    evaluate: async (expression) =>
      (await send('script.evaluate', { expression, target: { context }, awaitPromise: true })).result.value,
    close: () => end(child).then(proxy.close),
  };
}

/** Over classic WebDriver. It needs a display. */
async function webkit() {
  const free = await listen(() => {});
  free.close();
  const child = spawn('WebKitWebDriver', [`--port=${new URL(free.url).port}`], { stdio: 'ignore' });
  async function send(method, path, body) {
    const response = await fetch(free.url + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  await until('WebKit', () => send('GET', '/status'));
  const { sessionId, capabilities } = await send('POST', '/session', { capabilities: {} });
  const session = `/session/${sessionId}`;
  return {
    version: capabilities.browserVersion,
    visit: (url) => send('POST', `${session}/url`, { url }),
    evaluate: (expression) => send('POST', `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    close: () => send('DELETE', session).finally(() => end(child)),
  };
}

export const DRIVERS = { chromium, firefox, webkit };
