import type { RemoteFile } from '../core/benchmark';

type Proof = Pick<RemoteFile, 'sha256' | 'sizeBytes'>;

/** Names files by their path in one revision of a repository. */
export type Repository = (path: string, proof?: Proof) => RemoteFile;

function repository(root: string): Repository {
  return (path, proof) => ({ url: `${root}/${path.split('/').map(encodeURIComponent).join('/')}`, ...proof });
}

export const hubDataset = (repo: string, revision: string): Repository =>
  repository(`https://huggingface.co/datasets/${repo}/resolve/${encodeURIComponent(revision)}`);

export const githubRepo = (repo: string, commit: string): Repository =>
  repository(`https://raw.githubusercontent.com/${repo}/${commit}`);
