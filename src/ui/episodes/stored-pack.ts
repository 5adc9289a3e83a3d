import { browserStore } from '../../files/browser-store';

const PACK_KEY = 'webshop pack';

/** A pack can take an hour to make, so unlike other supplied files it outlives the page. */
export async function storedPack(): Promise<File | undefined> {
  const stored = await browserStore.recall(PACK_KEY);
  return stored instanceof File ? stored : undefined;
}

export function storePack(pack: File | undefined): Promise<void> {
  return browserStore.remember(PACK_KEY, pack);
}
