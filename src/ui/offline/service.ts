import { connectPolicy, policySourceOf } from '../../files/policy';
import { MIRROR_KEY, withStorage } from '../local-storage';
import { SERVICE_SCRIPT, writeNote } from './app-cache';

/** How long a first visit waits for the service worker before it goes on with one thread. */
const PATIENCE_MS = 5000;
const RELOADED_KEY = 'pocket-eval reloaded at';

/** The address at which this tab was reloaded. It is forgotten once that has worked. */
const reloadedAt = (): string | undefined => withStorage(() => sessionStorage.getItem(RELOADED_KEY)) ?? undefined;

const reloadedAtStart = crossOriginIsolated ? reloadedAt() : undefined;
const mirrorAtStart = withStorage((storage) => storage.getItem(MIRROR_KEY)) ?? '';
let registering: Promise<boolean> = Promise.resolve(false);

/** Narrows the page's policy and registers the service worker. Vite's development server works without either. */
export function startService(): void {
  if (!import.meta.env.PROD) return;
  const policy = { httpEquiv: 'Content-Security-Policy', content: connectPolicy(mirrorAtStart) };
  document.head.append(Object.assign(document.createElement('meta'), policy));
  allowMirrorInWorkers(mirrorAtStart);
  if (reloadedAtStart) sessionStorage.removeItem(RELOADED_KEY);
  // Pages that are not secure, and some private windows, have no service workers.
  registering = register().catch(() => false);
}

async function register(): Promise<boolean> {
  const { serviceWorker } = navigator;
  const registration = (await serviceWorker.getRegistration(SERVICE_SCRIPT))?.active;
  // Registering again would queue behind an update that a dead network holds up.
  if (registration?.scriptURL === new URL(SERVICE_SCRIPT, location.href).href) return true;
  await serviceWorker.register(SERVICE_SCRIPT);
  await serviceWorker.ready;
  return true;
}

/** False if there is none, or if it does not come soon. */
export function hasServiceWorker(): Promise<boolean> {
  return Promise.race([registering, new Promise<boolean>((resolve) => setTimeout(resolve, PATIENCE_MS, false))]);
}

/**
 * Reloads the page if that turns WASM threads on, and then never resolves. Call it only while nothing has been started.
 * A tab that was reloaded to no effect, or cannot remember that it was, is left alone.
 */
export async function reloadForThreads(): Promise<void> {
  if (crossOriginIsolated || reloadedAt() || !(await hasServiceWorker())) return;
  withStorage(() => sessionStorage.setItem(RELOADED_KEY, location.href));
  if (!reloadedAt()) return;
  location.reload();
  await new Promise(() => {});
}

/** Lets a screen go on with what its reader had asked for before the reload. */
export function wasReloadedHere(): boolean {
  return reloadedAtStart === location.href;
}

export function allowMirrorInWorkers(mirror: string): void {
  writeNote('mirror', mirror).catch(() => undefined);
}

/** The page's own policy is fixed until it is loaded again. */
export function mirrorNeedsReload(mirror: string): boolean {
  const source = policySourceOf(mirror);
  return import.meta.env.PROD && ![undefined, location.origin, policySourceOf(mirrorAtStart)].includes(source);
}
