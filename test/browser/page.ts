import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../bench/studio/chromium.js';

/** Each step waits for what it needs. This only ends one that has failed, even on a loaded machine. */
const PATIENCE = 90_000;

export let browser: Browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

/** A page that must end its test with no error, no markup run as script, and no request to anywhere else. */
export async function open(url: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  page.setDefaultTimeout(PATIENCE);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => request.url().startsWith(url.split('#')[0]) || faults.push(request.url()));
  onTestFinished(async () => {
    const hacked = await page.evaluate('window.hacked');
    await page.close();
    expect([faults, hacked]).toEqual([[], undefined]);
  });
  await page.goto(url);
  return page;
}

export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).first().click();
export const textOf = (page: Page, selector: string) => expect.poll(() => page.locator(selector).first().textContent());
export const overflow = (page: Page) =>
  page.evaluate(
    '[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]',
  );

export const seek = async (page: Page, step: number) => {
  await page.getByLabel('Step', { exact: true }).fill(String(step));
  await textOf(page, '.step h2').toBe(`Step ${step}`);
};
export const reportOf = (run: string) => pathToFileURL(join(run, 'report.html')).href;
