import { UserError } from '../core/errors';

/** A file's path within a mirror folder. */
export function mirrorPathOf(url: string): string {
  const { host, pathname } = new URL(url);
  return host + decodeURIComponent(pathname);
}

export function mirrorUrlOf(mirror: string, url: string): string {
  const { host, pathname } = new URL(url);
  const base = globalThis.location?.href;
  if (!URL.canParse(mirror, base)) throw new UserError(`The mirror "${mirror}" is not an address. Start it with http.`);
  return `${new URL(mirror, base).href.replace(/\/+$/, '')}/${host}${pathname}`;
}

/** Beside the app: a file that says whether the same server has a mirror, and that mirror's folder. */
export const SERVED_MIRROR = { notice: 'served.json', path: 'mirror' };

/**
 * The mirror to use, given the one that the page has kept: that of `pocket-eval serve --mirror` while it offers one.
 * It comes from the server, so no link can set it.
 */
export async function servedMirror(kept: string): Promise<string> {
  if (!['127.0.0.1', 'localhost'].includes(location.hostname)) return kept;
  const served = new URL(SERVED_MIRROR.path, location.href).href;
  try {
    const response = await fetch(SERVED_MIRROR.notice, { cache: 'no-store', signal: AbortSignal.timeout(3000) });
    if ((await response.json()).mirror) return served;
    return kept === served ? '' : kept;
  } catch {
    // Another kind of server, or none. Files cached from the kept mirror still open.
    return kept;
  }
}
