import type { RemoteFile } from '../core/benchmark';
import type { ByteSource } from '../environments/webshop/import';
import { checkMirrored } from './data-files';
import { fileIn } from './folder';
import { mirrorPathOf, mirrorUrlOf } from './mirror';
import { fileNameOf, persist, request, webPageInstead, type RequestOptions } from './request';
import type { FileAccess, FileOptions } from './types';
import { isWebPage } from './verify';

const CHUNK_BYTES = 2 ** 20;

export function blobSource(name: string, blob: Blob): ByteSource {
  async function* from(offset: number): AsyncIterable<Uint8Array> {
    for (let at = offset; at < blob.size; at += CHUNK_BYTES) {
      yield new Uint8Array(await blob.slice(at, at + CHUNK_BYTES).arrayBuffer());
    }
  }
  return { name, open: async (offset) => ({ chunks: from(offset), sizeBytes: blob.size }) };
}

/** A file that is read as it arrives and never stored. A connection that breaks is taken up where it stopped. */
export function remoteSource(file: RemoteFile, { mirror, token }: FileAccess, options: FileOptions = {}): ByteSource {
  const name = fileNameOf(file.url);
  async function open(offset: number): ReturnType<ByteSource['open']> {
    if (typeof mirror !== 'object') {
      return download(mirror ? mirrorUrlOf(mirror, file.url) : file.url, offset, { ...options, token });
    }
    return blobSource(name, await checkMirrored(file, fileIn(mirror, mirrorPathOf(file.url)))).open(offset);
  }
  return { name, open };
}

async function download(url: string, offset: number, options: RequestOptions): ReturnType<ByteSource['open']> {
  let position = offset;
  let sizeBytes: number | undefined;
  let body: AsyncGenerator<Uint8Array> | undefined;

  async function connect(): Promise<AsyncGenerator<Uint8Array>> {
    const reply = await request(url, { headers: position > 0 ? { Range: `bytes=${position}-` } : {} }, options);
    const startByte = reply.response.status === 206 ? position : 0;
    const length = reply.response.headers.get('Content-Length');
    sizeBytes = length ? startByte + Number(length) : undefined;
    return withoutFirst(position - startByte, reply.body);
  }

  /** For a server that ignores ranges. */
  async function* withoutFirst(skipBytes: number, chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    let seen = 0;
    for await (const bytes of chunks) {
      if (seen === 0 && skipBytes === position && isWebPage(bytes.subarray(0, 200))) throw webPageInstead(url);
      if (seen + bytes.length > skipBytes) yield bytes.subarray(Math.max(skipBytes - seen, 0));
      seen += bytes.length;
    }
  }

  async function next(): Promise<IteratorResult<Uint8Array>> {
    const current = body ?? (await connect());
    body = undefined;
    const result = await current.next();
    body = current;
    return result;
  }

  async function* chunks(): AsyncIterable<Uint8Array> {
    try {
      for (let result = await persist(next, options); !result.done; result = await persist(next, options)) {
        position += result.value.length;
        yield result.value;
      }
    } finally {
      await body?.return(undefined);
    }
  }

  body = await persist(connect, options);
  return { chunks: chunks(), sizeBytes };
}
