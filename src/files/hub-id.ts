import { UserError } from '../core/errors';
import type { ModelSource } from '../core/recipe';

export type HubSource = Extract<ModelSource, { kind: 'hub' }>;

export const isHubId = (text: string): boolean => /^\w[\w.-]{0,95}(\/\w[\w.-]{0,95})?$/.test(text);

export const isRevision = (text: string): boolean => /^\w[\w./+-]{0,199}$/.test(text) && !text.includes('..');

/** Reads `owner/name`, `owner/name@revision`, or the address of any page or file of a model on the Hub. */
export function parseHubModel(text: string): HubSource {
  const path = /^(?:https?:\/\/)?(?:www\.)?(?:huggingface\.co|hf\.co)\/([^?#]*)/i.exec(text.trim())?.[1];
  if (path && /^(datasets|spaces|collections)\//.test(path)) {
    throw new UserError(`That address is one of the Hub's ${path.split('/')[0]}. Paste the address of a model.`);
  }
  const page = /^([^/]+(?:\/[^/]+)??)(?:\/(?:tree|blob|resolve|commit)\/(refs\/pr\/\d+|[^/]+).*|\/discussions.*|\/)?$/;
  const [, id, revision] =
    (path ? page.exec(path.replace(/%2F/gi, '/')) : /^([^@]*)(?:@(.+))?$/.exec(text.trim())) ?? [];
  if (!id || !isHubId(id) || (revision && !isRevision(revision))) {
    throw new UserError(`"${text}" is not a model on the Hub. Write it as owner/name, or paste its address.`);
  }
  return { kind: 'hub', id, ...(revision && revision !== 'main' && { revision }) };
}
