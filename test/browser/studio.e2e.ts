import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratch, wundt } from '../command.js';
import { CORRIDOR, LAMPS, serve } from '../studio/serve.js';
import { browser, open, overflow, press, reportOf, seek, textOf } from './page.js';

test('an outside world is learned, replayed, renamed and steered, and its markup stays text', async () => {
  const folder = scratch();
  const page = await open((await serve(['--exec', LAMPS], folder)).url);
  await page.getByRole('button', { name: 'Start' }).dblclick();
  await textOf(page, '.heading').toContain('Running');
  await textOf(page, '.world .diagram').toContain('<script>');
  await textOf(page, 'h1').toBe('</title><img src=x onerror="window.hacked=1">');
  await textOf(page, '.step').toMatch(/^Step [1-9].*Why.*Predicted.*Happened/);
  await page.getByLabel('Speed').selectOption('Fastest');
  await textOf(page, '.heading').toContain('Converged');
  expect(readdirSync(join(folder, 'runs'))).toHaveLength(1);
  await expect.poll(() => overflow(page)).toEqual([0, 0]);

  await page.locator('.flag:not(.dropped)').first().click();
  await textOf(page, '.concept-view').toMatch(/Subgraph.*In the scene.*Invented.*Built on it.*Lamp/s);
  // The label, the concept and the plot give figures that chain.
  const figures = async (selector: string, pattern: RegExp) =>
    pattern
      .exec((await page.locator(selector).first().textContent())!)!
      .slice(1)
      .map(Number);
  const [step, from, to, saving] = await figures('.flag:not(.dropped)', /^Step (\d+): from (\d+) to (\d+).*−(\d+)$/);
  expect(from - to).toBe(saving);
  await textOf(page, '.step h2').toBe(`Step ${step}`);
  await textOf(page, '.figure b').toBe(String(to));
  await textOf(page, '.concept-view').toContain(`fell from ${from} to ${to} bits`);

  // The concept comes and goes with the cursor, and leaves the focus where it is.
  await seek(page, 0);
  await textOf(page, '.theory').toContain('No theory yet');
  await seek(page, step);
  await page.locator('.concept-view').waitFor();
  expect(await page.evaluate('document.activeElement.type')).toBe('range');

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
  expect(
    readFileSync(join(run, 'trace.jsonl'), 'utf8')
      .match(/(?<="reason":")[^"]*/g)!
      .join(),
  ).not.toMatch(/\\\+|\b_\b/);
  const report = await open(reportOf(run), { offline: true });
  await textOf(report, '.world .diagram').toContain('<script>');
  await report.setViewportSize({ width: 320, height: 600 });
  const spill = () =>
    report
      .locator('.world .diagram')
      .evaluate((each) => [each.scrollWidth - each.clientWidth, each.scrollHeight - each.clientHeight]);
  await expect.poll(spill).toEqual([0, 0]);
  await press(report, 'Hierarchy');
  await textOf(report, '.theory .diagram').toMatch(/bare_lamp.*laws of/);
});

test('a goal is typed as the scene labels things, and its end is told truly', async () => {
  const folder = scratch();
  const page = await open((await serve(['--exec', CORRIDOR], folder)).url);
  await press(page, 'Start');
  await page.getByLabel('Speed').selectOption('Fastest');
  await textOf(page, '.heading').toContain('Converged');
  await press(page, 'Controls');
  await press(page, 'Begin another episode');
  const aim = async (goal: string) => {
    await page.getByLabel('Goal', { exact: true }).fill(goal);
    await press(page, 'Plan');
  };
  await aim('at(c2');
  await textOf(page, '.refusal').toMatch(/^A bracket is not closed/);

  await aim('at(C2)');
  await textOf(page, '.refusal').toContain('is a variable');

  // The agent would go east too, and the step is still the user's.
  await aim('at(c2)');
  await textOf(page, '.controls .plan').toBe('east');
  await press(page, 'Run');
  await textOf(page, '.controls').toContain('The goal is reached');
  await textOf(page, '.details').toContain('Your goal: a step of the plan for at(c2)');
  // The corridor is a grid, on which the step, its prediction and the world's goal are drawn.
  const cellUnder = async (selector: string) => {
    const [part, first] = await Promise.all(
      [selector, '.cell'].map((each) => page.locator(each).first().boundingBox()),
    );
    return 1 + Math.round((part!.x - first!.x) / first!.width);
  };
  expect(await page.locator('.cell .name').allTextContents()).toEqual(['c1', 'c2', 'c3', 'c4']);
  expect(await Promise.all(['.grid .mark', '.grid .ghost', '.grid .goal'].map(cellUnder))).toEqual([2, 2, 3]);
  await press(page, 'west');
  await textOf(page, '.details').toContain('Your choice');
  await textOf(page, '.controls').not.toContain('The goal is reached');

  await aim('at(c4)');
  await textOf(page, '.controls .plan').toBe('easteasteast');
  await press(page, 'Run');
  await textOf(page, '.controls').toContain("The world's own goal was reached on the way");
  await textOf(page, '.world .chip.good').toContain('at(c3');

  await press(page, 'Save and end');
  await textOf(page, '.heading').toContain('Converged after');
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(JSON.parse(readFileSync(join(folder, 'runs/corridor-1/summary.json'), 'utf8')).stopped).toBe('converged');
});

test('the report of a physics run draws the scene, and works by keyboard, in the dark and on a phone', async () => {
  const out = join(scratch(), 'run');
  wundt(['discover', 'stability', '--method', 'adc', '--steps', '120', '--out', out]);
  const page = await open(reportOf(out), { colorScheme: 'dark', offline: true });
  await page.locator('.scene .tag').first().waitFor();
  await textOf(page, '.step h2').toBe('Step 120');
  await page.keyboard.press('ArrowLeft');
  await textOf(page, '.step h2').toBe('Step 119');

  const lines = readFileSync(join(out, 'experience.jsonl'), 'utf8').trim().split('\n');
  const actions = lines.flatMap((line) => JSON.parse(line).request?.action ?? []);
  const scene = await page.locator('canvas').screenshot();
  await seek(page, 50);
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
  await page.reload();
  await expect.poll(background).toBe('rgb(243, 243, 246)');
  await page.setViewportSize({ width: 360, height: 740 });
  await expect.poll(() => overflow(page)).toEqual([0, expect.any(Number)]);
});

test('a run keeps its address while others are saved, and two stand side by side on the same axes', async () => {
  const folder = scratch();
  cpSync('test/fixtures/run-format-1', join(folder, 'runs/old'), { recursive: true });
  const first = await serve(['runs'], folder);
  const page = await open(first.url);
  const address = await page.getByRole('link', { name: 'buttons' }).getAttribute('href');
  wundt(['discover', '--exec', CORRIDOR, '--steps', '30', '--out', 'runs/new'], folder);
  for (const name of ['old', 'new']) await page.getByLabel(`Compare runs/${name}`).check();
  await press(page, 'Compare');
  const steps = () => expect.poll(() => page.locator('.step h2').allTextContents());
  await steps().toEqual(['Step 59', 'Step 30']);
  await textOf(page, '.length').toContain('This run has no trace');
  await textOf(page, '.step').toContain('Happened');
  await page.keyboard.press('ArrowLeft');
  await steps().toEqual(['Step 58', 'Step 29']);
  const ticks = (run: number) => page.locator('.reward').nth(run).locator('text').allTextContents();
  expect(await ticks(0)).toEqual(expect.arrayContaining(['10', '40']));
  expect(await ticks(1)).toEqual(await ticks(0));

  // The new run now comes first in the folder.
  await textOf(await open((await serve(['runs'], folder)).url + address), 'h1').toBe('buttons');
});

test('a world that fails, and a studio that has gone, are said to', async () => {
  const { url, stop } = await serve(['--exec', `${LAMPS} 3`], scratch());
  const page = await open(url);
  await press(page, 'Start');
  await textOf(page, '[role=alert]').toMatch(/The world failed.*saved in runs.*the fuse has blown/s);
  await stop();
  await page.getByRole('link', { name: 'Runs' }).click();
  await textOf(page, '[role=alert]').toContain('does not answer');
});

test('dropped files are learned from, mined and fitted, and no work is lost', async () => {
  const folder = scratch();
  const page = await open(`${(await serve([], folder)).url}#tools`, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const drop = async (files: Record<string, string>) => {
    const script = `{ const data = new DataTransfer();
      for (const [name, text] of Object.entries(${JSON.stringify(files)})) data.items.add(new File([text], name));
      data }`;
    await page.dispatchEvent('.drop', 'drop', { dataTransfer: await page.evaluateHandle(script) });
  };
  const choose = async (text: string) => {
    writeFileSync(join(folder, 'exs.pl'), text);
    await page.locator('[type=file]').setInputFiles(join(folder, 'exs.pl'));
  };
  await choose('pos(f(7)).\npos(f(');
  await textOf(page, '[role=alert]').toContain('exs.pl:2');
  // A browser tells of a choice only if the field did not hold that file.
  expect(await page.locator('[type=file]').inputValue()).toBe('');
  await choose('pos(f(7)). pos(f(8)). neg(f(1)). neg(f(2)).');
  await drop({ 'bk.pl': 'big(7). big(8). odd(1). odd(7).' });
  await textOf(page, '.result').toContain('f(A) :- big(A).');
  await press(page, 'Copy');
  await expect.poll(() => page.evaluate('navigator.clipboard.readText()')).toContain('f(A) :- big(A).');
  const [saved] = await Promise.all([page.waitForEvent('download'), press(page, 'Save')]);
  expect([saved.suggestedFilename(), readFileSync(await saved.path(), 'utf8')]).toEqual([
    'program.pl',
    expect.stringContaining('f(A) :- big(A).'),
  ]);

  await drop({ 'pairs.g': 'v 1 a\nv 2 b\nv 3 a\nv 4 b\nd 1 2 x\nd 3 4 x\n' });
  await textOf(page, '.result figure').toMatch(/2 instances.*x/);
  await drop({ 'line.csv': `x,y\n${[1, 2, 3, 4, 5, 6, 7, 8].map((x) => `${x},${3 * x}`).join('\n')}` });
  await page.getByRole('combobox', { name: 'Model' }).selectOption('equation');
  await textOf(page, '.result').toMatch(/y = 3 ?\*? ?x/);
  await page.getByRole('combobox', { name: 'Target' }).selectOption('x');
  await textOf(page, '.result').toMatch(/x = .*y/);

  await page.reload();
  await textOf(page, '.result').toMatch(/x = .*y/);
  await press(page, 'learn');
  await page.getByRole('link', { name: 'Runs' }).click();
  await page.getByRole('link', { name: 'Tools' }).click();
  await textOf(page, '.files').toBe('exs.plbk.pl');
  await textOf(page, '.result').toContain('f(A) :- big(A).');
  await press(page, 'mine');
  await drop({ 'edges.csv': 'a,b\n1,2\n' });
  await textOf(page, '.files').toBe('edges.csv');
  await textOf(page, '[aria-pressed=true]').toBe('mine');
});

test('only the printed address opens the studio, and the browser keeps nothing that would let others in', async () => {
  const folder = scratch();
  cpSync('test/fixtures/run-format-1', join(folder, 'given'), { recursive: true });
  const [{ url, api }, other] = [await serve(['given'], folder), await serve([], folder)];
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(`${url.slice(0, -1)}#runs/${(await api('catalogue')).runs[0].id}`);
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
