import { NUMPY_WHEEL } from '../core/python';

/** The Hub, the storage hosts that it redirects to, and the other places that benchmarks come from. */
const HOSTS = ['https://huggingface.co', 'https://*.hf.co', 'https://raw.githubusercontent.com', NUMPY_WHEEL.url];

/** Undefined for an address that a policy cannot name. A URL's host may hold `*` or `;`, which would rewrite it. */
export function policySourceOf(address: string): string | undefined {
  const origin = URL.canParse(address) ? new URL(address).origin : '';
  return /^https?:\/\/[\w.-]+(:\d+)?$/.test(origin) ? origin : undefined;
}

/** Where the page and its workers may connect. */
export function connectPolicy(mirror = ''): string {
  return ['connect-src', "'self'", ...HOSTS, policySourceOf(mirror)].filter(Boolean).join(' ');
}

/** A worker takes its policy from the headers of its script, not from the page. */
export function workerPolicy(mirror?: string): string {
  return `default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; ${connectPolicy(mirror)}`;
}

/** WASM threads need a cross-origin isolated page. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
