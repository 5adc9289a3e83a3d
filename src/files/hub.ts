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
});

const TreeSchema = v.array(
  v.object({
    type: v.string(),
    path: v.string(),
    size: v.optional(v.number()),
    oid: hex(40),
    lfs: v.nullish(v.object({ oid: v.string() })),
  }),
);
/** The Hub gives a thousand files a page. */
const MOST_PAGES = 20;

const licenceIn = (tags: string[]): string | undefined => tags.find((tag) => tag.startsWith('license:'))?.slice(8);

async function askHub<T>(
  url: string,
  schema: v.GenericSchema<unknown, T>,
  options: RequestOptions,
): Promise<{ answer: T; next?: string }> {
  const { json, headers } = await requestJson(url, options);
  const parsed = v.safeParse(schema, json);
  if (!parsed.success) throw new UserError('The Hub gave an answer that could not be read. Try again later.');
  return { answer: parsed.output, next: /<([^>]+)>; *rel="next"/.exec(headers.get('Link') ?? '')?.[1] };
}

async function listFiles(id: string, commit: string, options: RequestOptions): Promise<Listing['files']> {
  const files: [string, ListedFile][] = [];
  let url: string | undefined = `${HUB}/api/models/${id}/tree/${commit}?recursive=true`;
  for (let page = 0; url; page++) {
    if (page === MOST_PAGES)
      throw new UserError(`${id} holds too many files to list. Download the model and give its folder.`);
    const { answer, next }: { answer: v.InferOutput<typeof TreeSchema>; next?: string } = await askHub(
      url,
      TreeSchema,
      options,
    );
    for (const { path, size, oid, lfs } of answer.filter(({ type }) => type === 'file')) {
      // The Hub masks the checksums of a gated model until its terms are accepted.
      const checksum = lfs ? { sha256: v.is(hex(64), lfs.oid) ? lfs.oid : undefined } : { gitSha1: oid };
      files.push([path, { sizeBytes: size, ...checksum }]);
    }
    url = next;
  }
  return Object.fromEntries(files);
}

export async function listHubModel(id: string, revision: string, options: RequestOptions): Promise<Listing> {
  const url = `${HUB}/api/models/${id}/revision/${encodeURIComponent(revision)}`;
  const { answer: model } = await askHub(url, ModelSchema, options).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    // To a visitor without a token, the Hub does not tell a private repository from none.
    const named = revision === 'main' ? id : `${id} at revision ${revision}`;
    throw new Refusal(
      error.status,
      `The Hub has no model ${named} that you may read (${error.status}). Check the name, or give an access token if it is private.`,
    );
  });
  return {
    revision: model.sha,
    licence: licenceIn(model.tags),
    parameters: model.safetensors?.total,
    files: await listFiles(id, model.sha, options),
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
  const { answer: hits } = await askHub(`${HUB}/api/models?${query}`, HitsSchema, { ...options, token: access.token });
  return hits
    .filter(({ tags }) => tags.includes('safetensors') || tags.includes('onnx'))
    .map(({ id, downloads, tags }) => ({ id, downloads, licence: licenceIn(tags) }));
}
