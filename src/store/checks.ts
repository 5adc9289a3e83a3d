import type { RuntimeInfo } from '../core/model';
import { database } from './database';

type Check = RuntimeInfo['check'];

/** Model checks that passed. If storage fails, the check is simply made again. */
export const storedChecks = {
  get: (key: string): Promise<Check | undefined> =>
    database()
      .then((opened) => opened.get('checks', key))
      .catch(() => undefined),
  async set(key: string, check: Check): Promise<void> {
    await database()
      .then((opened) => opened.put('checks', check, key))
      .catch(() => undefined);
  },
};
