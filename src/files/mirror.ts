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
