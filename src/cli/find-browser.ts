import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const PROGRAMS = ['google-chrome-stable', 'google-chrome', 'chromium', 'chromium-browser', 'microsoft-edge'];

function usualPlaces(): string[] {
  const { PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
      (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
    );
  }
  if (process.platform === 'win32') {
    const roots = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA].filter((root) => root !== undefined);
    const programs = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];
    return programs.flatMap((program) => roots.map((root) => join(root, program)));
  }
  return PROGRAMS.flatMap((program) => PATH.split(delimiter).map((folder) => join(folder, program)));
}

/** The path of Chrome, Chromium or Edge: the one in POCKET_EVAL_BROWSER, the system's, or else Playwright's. */
export async function findBrowser(): Promise<string | undefined> {
  const installed = process.env.POCKET_EVAL_BROWSER || usualPlaces().find((path) => existsSync(path));
  if (installed) return installed;
  const downloaded = (await import('playwright-core')).chromium.executablePath();
  return existsSync(downloaded) ? downloaded : undefined;
}
