// report.html: one page that needs no other file.
import type { Episode } from '../agent/life.js';
import { headline } from './headline.js';
import { escaped } from './markup.js';
import type { Summary } from './summary.js';

const PLOT = { width: 760, height: 220, left: 44, bottom: 36, top: 12 };
/** A longer run is drawn as the means of this many stretches. */
const MOST_BARS = 360;

const STYLE = `:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
svg { width: 100%; font-size: 12px; fill: currentColor; }
pre { overflow-x: auto; padding: 1rem; background: #8881; font-size: 0.85rem; }
.learning { fill: #3b7dd8; color: #3b7dd8; }
.trial { fill: #d9822b; color: #d9822b; }`;

export function reportPage(summary: Summary, episodes: readonly Episode[], theory: string): string {
  const title = escaped(`${summary.world}: ${summary.method}, seed ${summary.seed}`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
<p>${[...headline(summary), ...(summary.error ? [`The world failed: ${summary.error}`] : [])].map(escaped).join('<br>')}</p>
<h2>Steps in each episode</h2>
<p><b class="learning">Learning</b> and <b class="trial">trials of the greedy policy</b>. Pale bars were not solved.</p>
${stepsPlot(episodes)}
<h2>Theory</h2>
<pre>${escaped(theory)}</pre>
</html>
`;
}

function stepsPlot(episodes: readonly Episode[]): string {
  const stretch = Math.ceil(episodes.length / MOST_BARS) || 1;
  const bars = Array.from({ length: Math.ceil(episodes.length / stretch) }, (_, i) => {
    const part = episodes.slice(i * stretch, (i + 1) * stretch);
    const mean = (measure: (episode: Episode) => number | boolean): number =>
      part.reduce((sum, each) => sum + Number(measure(each)), 0) / part.length;
    return {
      steps: mean(({ steps }) => steps),
      trial: mean(({ trial }) => trial) > 0.5,
      solved: mean(({ solved }) => solved),
    };
  });
  const most = Math.ceil(Math.max(1, ...bars.map(({ steps }) => steps)));
  const { width, height, left, bottom, top } = PLOT;
  const [floor, step] = [height - bottom, (width - left) / bars.length];
  const rectangles = bars.map(({ steps, trial, solved }, i) => {
    const tall = (steps / most) * (floor - top);
    const box = { x: left + i * step, y: floor - tall, width: step * 0.85, height: tall, opacity: 0.3 + 0.7 * solved };
    const attributes = Object.entries(box).map(([name, value]) => `${name}="${value.toFixed(2)}"`);
    return `<rect class="${trial ? 'trial' : 'learning'}" ${attributes.join(' ')}/>`;
  });
  const label = (x: number, y: number, anchor: string, text: string | number): string =>
    `<text x="${x}" y="${y}" text-anchor="${anchor}">${text}</text>`;
  return `<svg viewBox="0 0 ${width} ${height}" role="img" aria-label="Steps in each episode">${[
    ...rectangles,
    label(left - 6, top + 8, 'end', most),
    label(left - 6, floor, 'end', 0),
    label(left, floor + 16, 'start', 1),
    label(width, floor + 16, 'end', episodes.length),
    label((left + width) / 2, floor + 28, 'middle', 'episode'),
  ].join('')}</svg>`;
}
