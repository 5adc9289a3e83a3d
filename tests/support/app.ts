import { AxeBuilder } from '@axe-core/playwright';
import { expect } from 'vitest';
import { launch, serveApp } from './browser';

/**
 * The built app on an empty profile, already set to the folder `mirror`, so that nothing is asked of the Hub.
 * `errors` gathers what the page throws. Close it when done.
 */
export async function openApp(mirror) {
  const server = await serveApp({ mirror });
  const context = await launch();
  await context.addInitScript((url) => localStorage.setItem('pocket-eval mirror', url), server.mirrorUrl);
  const [page] = context.pages();
  page.setDefaultTimeout(90_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(server.url);
  return { page, errors, close: () => context.close().then(server.close) };
}

/** The screen passes axe and does not scroll sideways: wide and light, then 360 px and dark. */
export async function expectAccessible(page) {
  for (const [width, colorScheme] of [
    [360, 'dark'],
    [1280, 'light'],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}

/** The text of the file that a button downloads. */
export async function downloadFrom(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}
