import { UserError } from '../../core/errors';

const THIS_MACHINE = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const THIS_NETWORK = /^([\w-]+|.*\.local|(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+|\[f[cde].*\])$/;

/** Without a query, fragment or password, any of which may be private. */
export function parseAddress(text: string): string {
  const typed = text.trim();
  const whole = /^[a-z]+:\/\//i.test(typed) ? typed : `https://${typed}`;
  if (!/^https?:\/\/\S+$/i.test(whole) || !URL.canParse(whole)) {
    throw new UserError(`"${typed}" is not a web address. Write it like https://example.org/pocket-eval/.`);
  }
  const { origin, pathname } = new URL(whole);
  return origin + pathname;
}

/** Where links to this address will open, if that is not everywhere. */
export function reachOf(address: string): 'this computer' | 'this network' | undefined {
  const { hostname } = new URL(address);
  if (THIS_MACHINE.test(hostname)) return 'this computer';
  return THIS_NETWORK.test(hostname) ? 'this network' : undefined;
}
