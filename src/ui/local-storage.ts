export const MIRROR_KEY = 'pocket-eval mirror';

/** Where storage is denied, even looking at it throws. A setting then lasts only as long as the page. */
export function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
