import { SCREENS, type ScreenName } from './screens';

export function hrefOf(screen: ScreenName, ...params: string[]): string {
  return `#/${[screen, ...params].map(encodeURIComponent).join('/')}`;
}

export function goTo(screen: ScreenName, ...params: string[]): void {
  location.hash = hrefOf(screen, ...params);
}

/** An address that names no screen, or is garbled, has no `screen`. */
function parseHash(hash: string): { screen?: ScreenName; params: string[] } {
  try {
    const [name, ...params] = hash.split('/').slice(1).map(decodeURIComponent);
    if (!name) return { screen: 'new', params };
    return { screen: Object.hasOwn(SCREENS, name) ? (name as ScreenName) : undefined, params };
  } catch {
    return { params: [] };
  }
}

class Router {
  hash = $state(location.hash);
  readonly route = $derived(parseHash(this.hash));
  /** Set by the live run, which the shell may not import. */
  running = $state(false);
  /** The live run failed while another screen was shown. */
  failedUnseen = $state(false);
}

export const router = new Router();
