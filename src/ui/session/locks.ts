import { UserError } from '../../core/errors';

/** A tab's locks outlast it by a moment, so a run that is resumed at once has to wait for them. */
const LOCK_TRIES = 10;
const LOCK_RETRY_MS = 200;

/** Keeps other tabs off a run while `work` goes on. Holding a lock also keeps a hidden tab from being frozen. */
export async function withRunLock<Value>(runId: string | undefined, work: () => Promise<Value>): Promise<Value> {
  // Pages that are not secure have no locks.
  if (runId === undefined || !navigator.locks) return work();
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    let working: Promise<Value> | undefined;
    await navigator.locks
      .request(`pocket-eval run ${runId}`, { ifAvailable: true }, (lock) => lock && (working = work()))
      // Where storage is denied, locks are too, and no other tab can see the run.
      .catch(() => (working ??= work()));
    if (working) return working;
    await new Promise((resolve) => setTimeout(resolve, LOCK_RETRY_MS));
  }
  throw new UserError('This run is going on in another tab. Watch it there, or stop it there first.');
}

/** Keeps the screen on, where the browser allows it, while `work` goes on. */
export async function withWakeLock<Value>(work: () => Promise<Value>): Promise<Value> {
  const sentinels: Promise<WakeLockSentinel | undefined>[] = [];
  // The browser takes the lock away whenever the tab is hidden.
  const acquire = (): void => {
    if (document.hidden || !navigator.wakeLock) return;
    sentinels.push(navigator.wakeLock.request('screen').catch(() => undefined));
  };
  document.addEventListener('visibilitychange', acquire);
  acquire();
  try {
    return await work();
  } finally {
    document.removeEventListener('visibilitychange', acquire);
    for (const sentinel of sentinels) void sentinel.then((held) => held?.release());
  }
}
