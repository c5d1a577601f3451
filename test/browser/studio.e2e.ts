import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../bench/studio/chromium.js';
import { scratch, wundt } from '../command.js';
import { LAMPS, serve } from '../studio/serve.js';

let browser: Browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

/** A page that must end its test with no error, no markup run as script, and no request to anywhere else. */
async function open(url: string, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, ...options });
  page.setDefaultTimeout(0);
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

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).first().click();
const textOf = (page: Page, selector: string) => expect.poll(() => page.locator(selector).first().textContent());
const overflow = (page: Page) =>
  page.evaluate(
    '[document.documentElement.scrollWidth - innerWidth, document.documentElement.scrollHeight - innerHeight]',
  );

test('an outside world is learned, replayed, renamed and steered, and its markup stays text', async () => {
  const folder = scratch();
  const page = await open((await serve(['--exec', LAMPS], folder)).url);
  await press(page, 'Start');
  await textOf(page, '.world .diagram').toContain('<script>');
  await textOf(page, 'h1').toBe('</title><img src=x onerror="window.hacked=1">');
  await textOf(page, '.theory').toContain('No theory yet');

  await press(page, 'Step forward');
  await textOf(page, '.step').toMatch(/^Step 1.*Why.*Predicted.*Happened/);
  await page.getByLabel('Speed').selectOption('Fastest');
  await press(page, 'Run');
  await textOf(page, '.heading').toContain('Converged');
  await expect.poll(() => overflow(page)).toEqual([0, 0]);

  await page.locator('.flag:not(.dropped)').first().click();
  await textOf(page, '.concept-view').toMatch(/Subgraph.*In the scene.*shortened the theory.*Built on it.*Lamp/s);
  await press(page, 'Go to the end');
  await page.getByLabel('Name of the concept').fill('lit');
  await press(page, 'Rename');
  await textOf(page, '.refusal').toContain('belongs to the world');
  await page.getByLabel('Name of the concept').fill('bare_lamp');
  await press(page, 'Rename');
  await textOf(page, '.flag:not(.dropped)').toContain('bare_lamp');

  await press(page, 'Controls');
  await press(page, 'Begin another episode');
  // The concept is about lamps without a hood, and two start under one.
  const instances = page.locator('.world .node.marked');
  await expect.poll(() => page.locator('.world .edge').count()).toBe(2);
  const atFirst = await instances.count();
  for (const lamp of 'abc') {
    await page.getByLabel('Action').selectOption(`uncover(${lamp})`);
    await press(page, 'Act');
    await textOf(page, '.action code').toBe(`uncover(${lamp})`);
  }
  await expect.poll(() => instances.count()).toBe(atFirst + 2);
  await page.getByLabel('Goal').fill('lit(a), lit(b), lit(c)');
  await press(page, 'Plan');
  await textOf(page, '.controls .plan').toContain('light(');
  await press(page, 'Run');
  await textOf(page, '.controls').toContain('The goal is reached');

  await press(page, 'Save and end');
  await textOf(page, '.heading').toContain('Found');
  const run = join(folder, (await page.locator('.folder').textContent())!);
  expect(readFileSync(join(run, 'theory.pl'), 'utf8')).toMatch(/^bare_lamp\(/m);
  const report = await open(pathToFileURL(join(run, 'report.html')).href, { offline: true });
  await textOf(report, '.world .diagram').toContain('<script>');
  await press(report, 'Hierarchy');
  await textOf(report, '.theory .diagram').toMatch(/bare_lamp.*laws of/);
});

test('the report of a physics run draws the scene, and works by keyboard, in the dark and on a phone', async () => {
  const out = join(scratch(), 'run');
  wundt(['discover', 'stability', '--method', 'adc', '--steps', '120', '--out', out]);
  const page = await open(pathToFileURL(join(out, 'report.html')).href, { colorScheme: 'dark', offline: true });
  await page.locator('.scene .tag').first().waitFor();
  await textOf(page, '.step h2').toBe('Step 120');
  await page.keyboard.press('ArrowLeft');
  await textOf(page, '.step h2').toBe('Step 119');

  const lines = readFileSync(join(out, 'experience.jsonl'), 'utf8').trim().split('\n');
  const actions = lines.flatMap((line) => JSON.parse(line).request?.action ?? []);
  const scene = await page.locator('canvas').screenshot();
  await page.getByLabel('Step', { exact: true }).fill('50');
  await textOf(page, '.step h2').toBe('Step 50');
  await textOf(page, '.action code').toBe(actions[49]);
  await expect.poll(async () => (await page.locator('canvas').screenshot()).equals(scene)).toBe(false);

  // The theory of that time arrives by itself, and may lack a concept of the one before.
  const versionShown = async () => Number(/\d+/.exec((await page.locator('.theory .as-of').textContent())!));
  await expect.poll(versionShown).toBeLessThanOrEqual(50);
  await page.locator('.word').first().press('Enter');
  await textOf(page, '.concept-view').toContain('Support');
  await page.keyboard.press('Escape');
  await textOf(page, '.theory h3').toMatch(/^Concepts/);

  const background = () => page.evaluate('getComputedStyle(document.documentElement).backgroundColor');
  expect(await background()).toBe('rgb(14, 16, 22)');
  await press(page, 'Switch between light and dark');
  expect(await background()).toBe('rgb(243, 243, 246)');
  await page.setViewportSize({ width: 360, height: 740 });
  await expect.poll(() => overflow(page)).toEqual([0, expect.any(Number)]);
});

test('two saved runs stand side by side, one of them from before there were traces', async () => {
  const folder = scratch();
  cpSync('test/fixtures/run-format-1', join(folder, 'runs/old'), { recursive: true });
  wundt(['discover', '--exec', LAMPS, '--steps', '30', '--out', 'runs/new'], folder);
  const page = await open((await serve(['runs'], folder)).url);
  for (const name of ['old', 'new']) await page.getByLabel(`Compare runs/${name}`).check();
  await press(page, 'Compare');
  await expect.poll(() => page.locator('.step h2').allTextContents()).toEqual(['Step 59', 'Step 30']);
  await textOf(page, '.length').toContain('This run has no trace');
  await textOf(page, '.step').toContain('Happened');
});

test('a world that fails, and a studio that has gone, are said to', async () => {
  const { url, stop } = await serve(['--exec', `${LAMPS} 3`], scratch());
  const page = await open(url);
  await press(page, 'Start');
  await press(page, 'Run');
  await textOf(page, '[role=alert]').toMatch(/The world failed.*saved in runs/s);
  await stop();
  await page.getByRole('link', { name: 'Runs' }).click();
  await textOf(page, '[role=alert]').toContain('does not answer');
});

test('dropped files are learned from, mined and fitted', async () => {
  const page = await open(`${(await serve([], scratch())).url}#tools`);
  const drop = async (files: Record<string, string>) => {
    const script = `{ const data = new DataTransfer();
      for (const [name, text] of Object.entries(${JSON.stringify(files)})) data.items.add(new File([text], name));
      data }`;
    await page.dispatchEvent('.drop', 'drop', { dataTransfer: await page.evaluateHandle(script) });
  };
  await drop({ 'bk.pl': 'big(7). big(8). odd(1). odd(7).', 'exs.pl': 'pos(f(7)). pos(f(8)). neg(f(1)). neg(f(2)).' });
  await textOf(page, '.result').toContain('f(A) :- big(A).');
  await drop({ 'pairs.g': 'v 1 a\nv 2 b\nv 3 a\nv 4 b\nd 1 2 x\nd 3 4 x\n' });
  await textOf(page, '.result figure').toMatch(/2 instances.*x/);
  await drop({ 'line.csv': `x,y\n${[1, 2, 3, 4, 5, 6, 7, 8].map((x) => `${x},${3 * x}`).join('\n')}` });
  await page.getByRole('combobox', { name: 'Model' }).selectOption('equation');
  await textOf(page, '.result').toMatch(/y = 3 ?\*? ?x/);
  await drop({ 'exs.pl': 'pos(f(7)).\npos(f(' });
  await textOf(page, '[role=alert]').toContain('exs.pl:2');
});

test('only the printed address opens the studio, and the browser keeps nothing that would let others in', async () => {
  const folder = scratch();
  cpSync('test/fixtures/run-format-1', join(folder, 'given'), { recursive: true });
  const [{ url }, other] = [await serve(['given'], folder), await serve([], folder)];
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(`${url.slice(0, -1)}#runs/1`);
  await textOf(page, 'h1').toBe('buttons');
  await page.reload();
  await textOf(page, 'h1').toBe('buttons');
  expect(await page.context().cookies()).toEqual([]);

  const { origin } = new URL(url);
  for (const start of [`${origin}/`, origin + new URL(other.url).pathname, `${url.slice(0, -2)}/`]) {
    for (const path of ['', 'studio.js', 'api/runs/1']) {
      expect((await page.goto(start + path))!.status(), start + path).toBe(403);
      await textOf(page, 'body').toContain('the whole address');
    }
    const launch = { world: 'stability', method: 'adc', seed: 1 };
    expect((await page.request.post(`${start}api/runs`, { data: launch })).status()).toBe(403);
  }
});
