import { UserError } from '../../../core/errors';

/** A file that is too large to hold, on a disk or a server. */
export interface ByteSource {
  name: string;
  /** The bytes from `offset` on. `sizeBytes` is of the whole file. */
  open(offset: number): Promise<{ chunks: AsyncIterable<Uint8Array>; sizeBytes?: number }>;
}

export interface Member {
  /** An array's element, or an object's `"key": value`, as JSON text. */
  text: string;
  /** Where to start reading to go on after this member, unless it is the last. */
  nextOffset: number;
  last: boolean;
}

/** A product takes about 5 kB. */
const MAX_MEMBER_BYTES = 16e6;
const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = new TextEncoder().encode('"\\,[]{}');

/** Cuts one JSON array or object into its members, a chunk at a time. JSON's punctuation is ASCII, so it scans bytes. */
export class MemberSplitter {
  readonly #name: string;
  readonly #decoder = new TextDecoder();
  #offset: number;
  #depth: number;
  #inString = false;
  #escaped = false;
  #closed = false;
  #pending = '';

  /** `offset` is 0 or a member's `nextOffset`. */
  constructor(name: string, offset: number) {
    this.#name = name;
    this.#offset = offset;
    this.#depth = offset > 0 ? 1 : 0;
  }

  *split(chunk: Uint8Array): Iterable<Member> {
    let start = 0;
    for (let at = this.#nextBoundary(chunk, 0); at < chunk.length; at = this.#nextBoundary(chunk, start)) {
      if (this.#closed) throw this.#malformed('more follows its closing bracket, as in a file of JSON lines');
      const text = this.#pending + this.#decoder.decode(chunk.subarray(start, at));
      const opens = chunk[at] === OPEN_LIST || chunk[at] === OPEN_MAP;
      this.#pending = '';
      this.#closed = this.#depth === 0;
      start = at + 1;
      if (!opens && text.trim() !== '') yield { text, nextOffset: this.#offset + start, last: this.#closed };
    }
    this.#pending += this.#decoder.decode(chunk.subarray(start), { stream: true });
    this.#offset += chunk.length;
    if (this.#pending.length > MAX_MEMBER_BYTES) throw this.#malformed('one of its entries is over 16 MB');
  }

  end(): void {
    if (!this.#closed) throw this.#malformed('it ends before its closing bracket');
  }

  /** The next outermost bracket or comma, or the chunk's length if it has none. */
  #nextBoundary(chunk: Uint8Array, from: number): number {
    let inString = this.#inString;
    let at = from + (this.#escaped ? 1 : 0);
    for (; at < chunk.length; at++) {
      const byte = chunk[at];
      if (byte === QUOTE) inString = !inString;
      else if (inString) at += byte === BACKSLASH ? 1 : 0;
      else if (byte === COMMA && this.#depth === 1) break;
      else if ((byte === OPEN_LIST || byte === OPEN_MAP) && ++this.#depth === 1) break;
      else if ((byte === CLOSE_LIST || byte === CLOSE_MAP) && --this.#depth === 0) break;
    }
    this.#inString = inString;
    this.#escaped = at > chunk.length;
    return at;
  }

  #malformed(cause: string): UserError {
    return notOfficial(this.#name, cause);
  }
}

/** Python, which wrote these files, spells a missing number `NaN`. */
export function parsePythonJson(text: string): unknown {
  const nullForNan = (token: string): string => (token === 'NaN' ? 'null' : token);
  return JSON.parse(text.includes('NaN') ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN/g, nullForNan) : text);
}

export function notOfficial(name: string, cause: string): UserError {
  return new UserError(`${name} is not in WebShop's format: ${cause}. Check that it is the right file, and whole.`);
}
