import { wrap, type Remote } from 'comlink';
import type { Interpreter, RuntimeBytes } from './interpreter';
import { FRAME_HTML } from './policy';

export interface FencedWorker {
  interpreter: Remote<Interpreter>;
  end(): void;
}

/** A frame with no origin and no network, in which workers start. `close` ends them all. */
export class Fence {
  readonly #frame = document.createElement('iframe');
  readonly #loaded: Promise<unknown>;
  #workersStarted = 0;

  constructor(workerSource: string) {
    this.#loaded = new Promise((resolve) => this.#frame.addEventListener('load', resolve));
    this.#frame.sandbox.add('allow-scripts');
    this.#frame.hidden = true;
    this.#frame.title = 'Python sandbox';
    this.#frame.srcdoc = FRAME_HTML;
    document.body.append(this.#frame);
    this.#post({ keep: { workerUrl: dataUrl(workerSource) } });
  }

  /** Hands over files whose bytes every later worker gets. Posting the bytes themselves would block the page. */
  keep(files: Partial<Record<keyof RuntimeBytes, Blob>>): void {
    this.#post({ keep: files });
  }

  startWorker(): FencedWorker {
    const id = ++this.#workersStarted;
    const { port1, port2 } = new MessageChannel();
    this.#post({ start: id }, [port2]);
    return {
      interpreter: wrap<Interpreter>(port1),
      end: () => {
        port1.close();
        this.#post({ end: id });
      },
    };
  }

  close(): void {
    this.#frame.remove();
  }

  #post(message: object, transfer: Transferable[] = []): void {
    // A frame without an origin can only be addressed as "*".
    void this.#loaded.then(() => this.#frame.contentWindow?.postMessage(message, '*', transfer));
  }
}

/** Escapes only what a URL would lose, because Chromium refuses one of over 2 MB. */
function dataUrl(source: string): string {
  return `data:text/javascript;charset=utf-8,${source.replace(/[%#?]|[^ -~]+/g, encodeURIComponent)}`;
}
