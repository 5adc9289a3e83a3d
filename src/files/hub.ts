import * as v from 'valibot';
import { UserError } from '../core/errors';
import { HUB, Refusal, requestJson, type RequestOptions } from './request';
import type { FileAccess, FileOptions } from './types';

const hex = (length: number): v.GenericSchema<string> =>
  v.pipe(v.string(), v.regex(new RegExp(`^[0-9a-f]{${length}}$`)));

const ListedFileSchema = v.object({
  sizeBytes: v.optional(v.number()),
  sha256: v.optional(hex(64)),
  gitSha1: v.optional(hex(40)),
  version: v.optional(v.string()),
});

/** What a repository holds at one commit. */
export const ListingSchema = v.object({
  revision: v.string(),
  licence: v.optional(v.string()),
  parameters: v.optional(v.number()),
  files: v.record(v.string(), ListedFileSchema),
});
export type Listing = v.InferOutput<typeof ListingSchema>;
export type ListedFile = v.InferOutput<typeof ListedFileSchema>;

const ModelSchema = v.object({
  sha: hex(40),
  tags: v.optional(v.array(v.string()), []),
  safetensors: v.nullish(v.object({ total: v.optional(v.number()) })),
  siblings: v.array(
    v.object({
      rfilename: v.string(),
      size: v.optional(v.number()),
      blobId: v.optional(hex(40)),
      lfs: v.nullish(v.object({ sha256: hex(64) })),
    }),
  ),
});

const licenceIn = (tags: string[]): string | undefined => tags.find((tag) => tag.startsWith('license:'))?.slice(8);

async function askHub<T>(path: string, schema: v.GenericSchema<unknown, T>, options: RequestOptions): Promise<T> {
  const answer = v.safeParse(schema, await requestJson(`${HUB}/api/${path}`, options));
  if (!answer.success) throw new UserError('The Hub gave an answer that could not be read. Try again later.');
  return answer.output;
}

export async function listHubModel(id: string, revision: string, options: RequestOptions): Promise<Listing> {
  const path = `models/${id}/revision/${encodeURIComponent(revision)}?blobs=true`;
  const model = await askHub(path, ModelSchema, options).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    // To a visitor without a token, the Hub does not tell a private repository from none.
    const named = revision === 'main' ? id : `${id} at revision ${revision}`;
    throw new Refusal(
      error.status,
      `The Hub has no model ${named} that you may read (${error.status}). Check the name, or give an access token if it is private.`,
    );
  });
  const files = model.siblings.map(({ rfilename, size, blobId, lfs }): [string, ListedFile] => [
    rfilename,
    { sizeBytes: size, ...(lfs ? { sha256: lfs.sha256 } : { gitSha1: blobId }) },
  ]);
  return {
    revision: model.sha,
    licence: licenceIn(model.tags),
    parameters: model.safetensors?.total,
    files: Object.fromEntries(files),
  };
}

export interface HubSearchHit {
  id: string;
  downloads: number;
  licence?: string;
}

const HitsSchema = v.array(
  v.object({ id: v.string(), downloads: v.optional(v.number(), 0), tags: v.optional(v.array(v.string()), []) }),
);

/** Text generators with weights that we can read, most downloaded first. A mirror cannot be searched. */
export async function searchHub(text: string, access: FileAccess, options: FileOptions = {}): Promise<HubSearchHit[]> {
  if (access.mirror) return [];
  const query = new URLSearchParams({ search: text, pipeline_tag: 'text-generation', sort: 'downloads', limit: '30' });
  const hits = await askHub(`models?${query}`, HitsSchema, { ...options, token: access.token });
  return hits
    .filter(({ tags }) => tags.includes('safetensors') || tags.includes('onnx'))
    .map(({ id, downloads, tags }) => ({ id, downloads, licence: licenceIn(tags) }));
}
