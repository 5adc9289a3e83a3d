import { withStorage } from '../local-storage';
import { parseAddress } from './address';

const KEY = 'pocket-eval public address';

/** Where links point: the user's choice, else the build's, else this page. */
class PublicAddress {
  chosen = $state(withStorage((storage) => storage.getItem(KEY)) ?? '');
  readonly standard = parseAddress(import.meta.env.VITE_PUBLIC_ADDRESS || location.href);
  readonly current = $derived(this.chosen || this.standard);

  /** Empty text goes back to the standard address. */
  choose(text: string): void {
    this.chosen = text.trim() && parseAddress(text);
    withStorage((storage) => storage.setItem(KEY, this.chosen));
  }
}

export const publicAddress = new PublicAddress();
