import { UserError } from '../core/errors';
import type { FileOptions, Patience } from './types';

export const HUB = 'https://huggingface.co';

const PATIENCE: Patience = { stallMs: 20_000, backoffMs: 500 };
const LONGEST_WAIT_MS = 60_000;

/** How often each fault may come in a row. The Hub's rate limit lasts up to five minutes. */
const TRIES = { unreachable: 3, cut: 8, server: 4, busy: 12, damaged: 2 };

/** A failure that another try may cure. The message is for the user, should it not. */
export class Fault extends UserError {
  constructor(
    readonly kind: keyof typeof TRIES,
    message: string,
  ) {
    super(message);
  }
}

/** The host answered, and said no. */
export class Refusal extends UserError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export interface RequestOptions extends FileOptions {
  token?: string;
}

export const fileNameOf = (url: string): string => new URL(url).pathname.replace(/^.*\//, '');

/** Without credentials or a query, which may hold secrets. */
export function addressOf(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

function wait(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal?.addEventListener('abort', done);
  });
}

/** Repeats `attempt` after a Fault. Tries are counted afresh whenever `progress` reaches a new height. */
export async function persist<T>(
  attempt: () => Promise<T>,
  options: FileOptions,
  progress = (): number => 0,
): Promise<T> {
  const { backoffMs } = options.patience ?? PATIENCE;
  const start = progress();
  let furthest = start;
  let failures = 0;
  let damages = 0;
  for (;;) {
    options.signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      options.signal?.throwIfAborted();
      if (!(error instanceof Fault)) throw error;
      if (progress() > furthest) [furthest, failures] = [progress(), 0];
      // A network that was working a moment ago is worth waiting for.
      const kind = error.kind === 'unreachable' && furthest > start ? 'cut' : error.kind;
      if ((kind === 'damaged' ? ++damages : ++failures) >= TRIES[kind]) throw error;
      await wait(Math.min(backoffMs * 2 ** Math.max(failures - 1, 0), LONGEST_WAIT_MS), options.signal);
    }
  }
}

function failureOf(url: string, { status }: Response, sentToken: boolean): UserError {
  const { host, origin } = new URL(url);
  if (status === 429) {
    return new Fault('busy', `${host} is limiting requests (429). Wait five minutes and try again, or use a mirror.`);
  }
  if (status >= 500 || status === 408) {
    return new Fault('server', `${host} answered ${status} for ${fileNameOf(url)}. Try again later, or use a mirror.`);
  }
  if (origin === HUB && (status === 401 || status === 403)) {
    const step = sentToken ? 'check that your token may read it' : 'give a Hugging Face access token';
    return new Refusal(
      status,
      `The Hub refused ${addressOf(url)} (${status}). Check the name. If the repository is gated or private, accept its terms on the Hub and ${step}.`,
    );
  }
  return new Refusal(status, `${addressOf(url)} could not be had (${status}). Check the address or the mirror.`);
}

export interface Reply {
  response: Response;
  body: AsyncGenerator<Uint8Array<ArrayBuffer>>;
}

/** One try. Silence, before the headers or within the body, is a Fault. */
export async function request(url: string, init: RequestInit, options: RequestOptions): Promise<Reply> {
  const { host, origin } = new URL(url);
  const headers = new Headers(init.headers);
  // Fetch drops this header when the Hub redirects to its storage hosts.
  const token = origin === HUB ? options.token?.trim() : undefined;
  if (token && !/^[!-~]+$/.test(token)) throw new UserError('That is not an access token. Copy it from the Hub again.');
  if (token) headers.set('Authorization', `Bearer ${token}`);

  const controller = new AbortController();
  const abort = (): void => controller.abort();
  async function watched<T>(step: Promise<T>, fault: () => Fault): Promise<T> {
    const timer = setTimeout(abort, (options.patience ?? PATIENCE).stallMs);
    options.signal?.addEventListener('abort', abort);
    if (options.signal?.aborted) abort();
    try {
      return await step;
    } catch {
      throw fault();
    } finally {
      clearTimeout(timer);
      options.signal?.removeEventListener('abort', abort);
    }
  }

  // The HTTP cache would hold a second copy of each file, and hand back a damaged one.
  const settings: RequestInit = {
    ...init,
    headers,
    signal: controller.signal,
    credentials: 'same-origin',
    cache: 'no-store',
  };
  const response = await watched(
    (options.fetch ?? fetch)(url, settings),
    () =>
      new Fault('unreachable', `${host} could not be reached. Check the connection and try again, or use a mirror.`),
  );
  if (!response.ok) {
    abort();
    throw failureOf(url, response, Boolean(token));
  }

  async function* body(): Reply['body'] {
    const reader = response.body?.getReader();
    try {
      while (reader) {
        const { done, value } = await watched(reader.read(), () => brokeOff(url));
        if (done) return;
        yield value;
      }
    } finally {
      abort();
    }
  }
  return { response, body: body() };
}

export const brokeOff = (url: string): Fault =>
  new Fault('cut', `The download of ${fileNameOf(url)} keeps breaking off. Try again: it goes on where it stopped.`);

export const webPageInstead = (url: string): UserError =>
  new UserError(
    `${new URL(url).host} sent a web page in place of ${fileNameOf(url)}. If this network has a login page, sign in and try again.`,
  );

export function requestJson(url: string, options: RequestOptions): Promise<{ json: unknown; headers: Headers }> {
  return persist(async () => {
    const parts = [];
    const { response, body } = await request(url, {}, options);
    for await (const bytes of body) parts.push(bytes);
    try {
      return { json: JSON.parse(await new Blob(parts).text()), headers: response.headers };
    } catch {
      throw webPageInstead(url);
    }
  }, options);
}
