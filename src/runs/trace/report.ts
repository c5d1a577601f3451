// Packs a run folder into report.html.
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { indices } from '../../logic/collections.js';
import { headline } from '../../views/headline.js';
import { reportPage } from '../../views/report.js';
import type { Summary } from '../../views/summary.js';
import { REEL_STEPS } from '../../views/trace.js';
import type { Run } from '../discovery.js';
import { readText } from '../files.js';
import type { RunFolder } from '../run-folder.js';
import { Recording } from './recording.js';

/** In characters. With the page's 0.9 MB of script and style, a report stays under 3 MB. */
const ROOM = { reels: 1_300_000, versions: 400_000 };
/** Bytes of experience to read, which bounds the time that a report takes however well they compress. */
const MOST_READ = 8_000_000;

/** A file that the build made for the browser. The path holds from the sources as it does from the build. */
export function pageAsset(name: `${'report' | 'studio'}.${'js' | 'css'}`): string {
  return readText(fileURLToPath(new URL(`../../../dist/page/${name}`, import.meta.url)));
}

export function endingOf(summary: Summary): string[] {
  return [...headline(summary), ...(summary.error ? [`The world failed: ${summary.error}`] : [])];
}

export function reportOn(folder: RunFolder, run: Pick<Run, 'summary' | 'statements' | 'theory'>): string {
  const recording = new Recording(folder);
  const overview = recording.overview({
    headline: endingOf(run.summary),
    open: run.summary.open?.map(({ text }) => text) ?? [],
    theory: run.statements,
    names: folder.readNames(),
  });
  const { steps, episodes, insights, versions: noted } = overview;
  const atInsights = insights.map(({ step }) => step);

  let unread = MOST_READ;
  const indexes = indices(episodes === 0 ? 0 : Math.floor(steps / REEL_STEPS) + 1);
  const affordable = byImportance(
    indexes,
    atInsights.map((step) => Math.floor(step / REEL_STEPS)),
  ).filter((index) => (unread -= recording.weightOfReel(index)) >= 0);
  const reels = packed(affordable, ROOM.reels, (index) => recording.reel(index));
  const versions = packed(byImportance(noted, atInsights), ROOM.versions, (step) => recording.version(step));
  return reportPage(
    { overview: { ...overview, versions: noted.filter((step) => step in versions) }, reels, versions },
    { script: pageAsset('report.js'), style: pageAsset('report.css'), prolog: run.theory },
  );
}

/** The last, the first and the favoured, then the rest so that any first few are spread evenly over the run. */
function byImportance(all: readonly number[], favoured: readonly number[]): number[] {
  const spread = all.map((item, i) => ({ item, level: i & -i })).sort((a, b) => b.level - a.level);
  return [...new Set([...all.slice(-1), ...all.slice(0, 1), ...favoured, ...spread.map(({ item }) => item)])];
}

function packed(keys: readonly number[], room: number, contentOf: (key: number) => unknown): Record<number, string> {
  const kept: Record<number, string> = {};
  for (const key of keys) {
    const text = gzipSync(JSON.stringify(contentOf(key)), { level: 3 }).toString('base64');
    if ((room -= text.length) < 0) break;
    kept[key] = text;
  }
  return kept;
}
