import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { json } from 'node:stream/consumers';
import type { BrowserContext, Page } from 'playwright-core';
import type { RemoteFile } from '../core/benchmark';
import { messageOf, UserError } from '../core/errors';
import type { RunEvent, RunListener } from '../run/api';
import type { CommandOutcome, ServedFile, ServedFolder } from '../ui/session/automation';
import { appFolder } from './app';
import { launchBrowser } from './browser';
import { appRoute, sendFile, startServer, withWorkerPolicy, type LocalServer } from './server';
import type { DiskFolder, Sources } from './sources';

/** The built app's `command.html` in a headless browser, and the server that feeds it. */
export class CommandPage {
  /** Other users of this machine can reach the port, but cannot guess this. */
  private readonly secret = randomUUID();
  private readonly served: string[] = [];
  private server!: LocalServer;
  private browser?: Promise<BrowserContext>;
  private page!: Promise<Page>;
  private listener?: RunListener;

  private constructor(private readonly signal: AbortSignal) {}

  /** Returns at once, so that the browser starts while files are gathered. The caller closes it. */
  static async open(sources: Sources, signal: AbortSignal, flags: readonly string[] = []): Promise<CommandPage> {
    const opened = new CommandPage(signal);
    opened.server = await startServer({
      [`/${opened.secret}/file/`]: (index, request, response) =>
        sendFile(opened.served[Number(index)], request, response),
      [`/${opened.secret}/relay`]: async (_, request, response) =>
        sendFile(await sources.pathOfData((await json(request)) as RemoteFile), request, response),
      '/': withWorkerPolicy(appRoute(appFolder())),
    });
    opened.page = opened.load(flags);
    // A failure to start is reported by the first call.
    opened.page.catch(() => {});
    return opened;
  }

  get relay(): string {
    return `${this.server.url}${this.secret}/relay`;
  }

  serveFile(path: string): ServedFile {
    return { name: basename(path), url: `${this.server.url}${this.secret}/file/${this.served.push(path) - 1}` };
  }

  serveFolder(folder: DiskFolder): ServedFolder {
    const files = Object.entries(folder.files).map(([name, path]) => [name, this.serveFile(path).url]);
    return { ...folder, files: Object.fromEntries(files) };
  }

  async call<Method extends 'run' | 'score'>(
    method: Method,
    request: Parameters<Window['pocketEval'][Method]>[0],
    listener: RunListener,
  ): Promise<CommandOutcome> {
    const page = await this.page;
    this.signal.throwIfAborted();
    const stop = (): void => void page.evaluate(() => window.pocketEval.stop()).catch(() => {});
    this.listener = listener;
    this.signal.addEventListener('abort', stop);
    // As text, because Playwright is slow to pass large objects.
    const outcome = await page
      .evaluate(([name, text]) => window.pocketEval[name](JSON.parse(text)), [method, JSON.stringify(request)] as [
        'run' | 'score',
        string,
      ])
      .catch((error: unknown) => {
        const cause = messageOf(error).split('\n')[0];
        throw new UserError(`The browser stopped (${cause}). If memory ran out, try a smaller model or precision.`);
      })
      .finally(() => this.signal.removeEventListener('abort', stop));
    if (outcome.error) throw new UserError(outcome.error);
    return outcome;
  }

  async close(): Promise<void> {
    await this.browser?.then((browser) => browser.close()).catch(() => {});
    await this.server.close();
  }

  private async load(flags: readonly string[]): Promise<Page> {
    const browser = await (this.browser = launchBrowser({ flags }));
    const page = browser.pages()[0] ?? (await browser.newPage());
    await page.exposeFunction('onPocketEvalEvent', (event: RunEvent) => this.listener?.(event));
    await page.goto(`${this.server.url}command.html`, { timeout: 120_000 });
    return page;
  }
}
