import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { World } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';
import { discover } from '../../src/runs/discover.js';
import { scratch } from '../command.js';
import { open, overflow, press, reportOf, seek, textOf } from './page.js';

const FAILED = [301, 302, 700];
/** An image of one pixel. */
const DOT = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';

/** Episodes of two steps, whose ends are fixed. Its picture is noise, so that a report cannot keep every step. */
function lottery(picture?: string): World {
  const random = new Random(1);
  let [episode, steps] = [0, 0];
  const seen = () => ({
    facts: [['drawn', steps]] as const,
    render: picture ?? Array.from({ length: 400 }, () => random.int(2 ** 30).toString(36)).join(' '),
  });
  return {
    describe: () => ({ protocol: 1, name: 'lottery', predicates: { drawn: ['#count'] }, actions: { draw: [] } }),
    reset() {
      [episode, steps] = [episode + 1, 0];
      return seen();
    },
    step() {
      const terminated = ++steps === 2;
      return { ...seen(), terminated, reward: terminated && !FAILED.includes(episode) ? 1 : 0 };
    },
  };
}

test('a long report draws every failure, skips the steps that it lacks, and suits a finger', async () => {
  const out = join(scratch(), 'run');
  await discover(lottery(), { method: 'adc', episodes: 700, out });
  const page = await open(reportOf(out), { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });
  await textOf(page, '.reward .legend').toBe('697 solved, 300 drawn3 failed');
  expect(await page.locator('.failed').allTextContents()).toEqual(
    FAILED.map((episode) => `Episode ${episode}: failed, with a reward of 0`),
  );

  await seek(page, 49);
  const shown = async () => Number((await page.locator('.position b').textContent())!.replace(',', ''));
  await press(page, 'Step forward');
  await textOf(page, '.step').toContain('This report lacks the steps next to this one');
  expect(await shown()).toBeGreaterThan(50);
  await press(page, 'Step back');
  await expect.poll(shown).toBe(49);

  // A swipe up a plot scrolls the page, and a tap picks the nearest episode.
  const plot = (await page.locator('.length .chart').boundingBox())!;
  const device = await page.context().newCDPSession(page);
  const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...heights: number[]) =>
    device.send('Input.dispatchTouchEvent', { type, touchPoints: heights.map((y) => ({ x: 250, y: plot.y + y })) });
  await touch('touchStart', 150);
  for (const y of [110, 70, 30]) await touch('touchMove', y);
  await touch('touchEnd');
  await expect.poll(() => page.evaluate('scrollY')).toBeGreaterThan(0);
  expect(await shown()).toBe(49);
  await page.locator('.failed').last().tap();
  await textOf(page, '.step').toContain('episode 700 ends');

  const sides = await page
    .locator('button:not(.word), select')
    .evaluateAll((all) => all.flatMap((each) => [each.offsetWidth, each.offsetHeight]));
  expect(Math.min(...sides)).toBeGreaterThanOrEqual(44);
  expect(await overflow(page)).toEqual([0, expect.any(Number)]);
  await page.locator('.world').getByLabel('Enlarge').tap();
  expect(await page.locator('.world').boundingBox()).toEqual({ x: 0, y: 0, width: 390, height: 800 });
});

test('a click near a point opens that episode, and one that was broken off is no failure', async () => {
  const out = join(scratch(), 'run');
  await discover(lottery(`data:image/gif;base64,${DOT}`), { method: 'adc', steps: 61, out });
  const page = await open(reportOf(out));
  await textOf(page, '.reward .legend').toBe('30 solved1 unfinished');
  await expect.poll(() => page.locator('.world img').evaluate((image) => image.naturalWidth)).toBe(1);
  for (const episode of [7, 8]) {
    const point = (await page
      .locator('.solved')
      .nth(episode - 1)
      .boundingBox())!;
    await page.mouse.click(point.x + point.width + 1, point.y + 12);
    await textOf(page, '.step').toContain(`episode ${episode} is solved`);
  }
});

test('a scene names every object, and shows the gripper, the action and the prediction', async () => {
  const out = join(scratch(), 'run');
  const { summary } = await discover('two-robots', { steps: 30, out });
  const linesOf = (file: string) =>
    readFileSync(join(out, file), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const [notes, exchanges] = [linesOf('trace.jsonl'), linesOf('experience.jsonl').slice(1)];
  const moment = notes.findLastIndex(({ forecast }) => forecast?.predicted.length > 0);
  const { request, reply } = exchanges[moment];
  const page = await open(reportOf(out), { viewport: { width: 1280, height: 600 } });
  await textOf(page, '.open summary').toContain(summary.open![0].text);
  expect((await page.locator('.open').boundingBox())!.y).toBeLessThan(200);

  await seek(page, notes[moment].step);
  const labels = reply.facts.map(([, name]: string[]) => name.split('_')[0]).sort();
  await expect.poll(async () => (await page.locator('.tag').allTextContents()).sort()).toEqual(labels);
  await textOf(page, '.scene .legend').toMatch(new RegExp(`^move\\(${request.action[1]}, .*predicted$`));

  await press(page, 'Readings');
  const [, box, x] = /^\+at\((\w+), \[([^,]+),/.exec(notes[moment].forecast.predicted[0])!;
  const plot = page.locator('.readings figure', { hasText: `at(${box}) [1]` });
  const shown = /predicted (.*)/.exec((await plot.locator('figcaption').textContent())!)![1];
  expect(Number(shown.replace('−', '-'))).toBeCloseTo(Number(x), 1);
  expect(await plot.locator('circle').count()).toBeGreaterThan(0);

  const report = readFileSync(join(out, 'report.html'), 'utf8');
  for (const words of [
    'SIL Open Font License',
    'The Inter Project',
    'JetBrains Mono Project',
    'three.js authors',
    'Notice of preact',
  ])
    expect(report.includes(words), words).toBe(true);
});
