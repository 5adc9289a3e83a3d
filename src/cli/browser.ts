import type { BrowserContext } from 'playwright-core';
import { messageOf, UserError } from '../core/errors';
import { findBrowser } from './find-browser';

/** Chrome reads only the last list of features, so Playwright's own stand here too. */
const LINUX_FEATURES = ['Vulkan', 'CDPScreenshotNewSurface', 'SkipListAccountsWithoutGaiaCookies'];
const LINUX_GPU_FLAGS = [
  `--enable-features=${LINUX_FEATURES.join()}`,
  '--use-angle=vulkan',
  '--disable-vulkan-surface',
];
/** Without these, headless Chrome leaves a machine's GPU unused. */
export const GPU_FLAGS = ['--enable-gpu', ...(process.platform === 'linux' ? LINUX_GPU_FLAGS : [])];
/** Only for WebGPU asked for by name: they admit GPUs that Chrome distrusts, and software where there is no GPU. */
export const ANY_WEBGPU_FLAGS = [
  ...GPU_FLAGS,
  '--enable-unsafe-webgpu',
  '--ignore-gpu-blocklist',
  ...(process.platform === 'linux' ? ['--enable-dawn-features=vulkan_enable_f16_on_nvidia'] : []),
];

/** Chrome cannot start on lavapipe, Mesa's Vulkan for CPUs, and tries for ever. This hides it from Vulkan's loader. */
const WITHOUT_LAVAPIPE = { VK_LOADER_DRIVERS_DISABLE: 'lvp_icd*' };
/** The first window then has no address bar, which would double the work of starting the browser. */
const BARE_WINDOW_FLAG = '--app=data:text/html,';

export interface LaunchOptions {
  flags?: readonly string[];
  /** A profile folder to keep. Without one, a temporary profile is made and removed. */
  profile?: string;
  /** In place of the browser that `findBrowser` gives. */
  program?: string;
}

/** The profile is on disk, because a private window keeps storage in memory and has little room for a model. */
export async function launchBrowser({ flags = [], profile, program }: LaunchOptions = {}): Promise<BrowserContext> {
  const executablePath = program ?? (await findBrowser());
  if (!executablePath) {
    throw new UserError('No browser was found. Install Chrome, Chromium or Edge, or set POCKET_EVAL_BROWSER to one.');
  }
  const { chromium } = await import('playwright-core');
  // Playwright removes a profile that it made itself, even when the process exits first.
  try {
    return await chromium.launchPersistentContext(profile ?? '', {
      executablePath,
      args: [BARE_WINDOW_FLAG, ...flags],
      env: { ...WITHOUT_LAVAPIPE, ...process.env },
      // The command stops a run itself, so that finished samples are written first.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const cause = messageOf(error).split('\n')[0];
    throw new UserError(`${executablePath} did not start (${cause}). Set POCKET_EVAL_BROWSER to another browser.`);
  }
}
