// Learning curves: for each world a row of plots, and in each plot a line and a 95% band for each variant.
import type { Episode } from '../../agent/life.js';
import { indices } from '../../logic/collections.js';
import { mean } from '../../logic/sums.js';
import { estimate } from '../../numeric/interval.js';
import { extent } from '../../numeric/statistics.js';
import { frame, numberAxis } from '../models/axes.js';
import { CHARACTER_WIDTH, COLOURS, element, GREY, LINE_HEIGHT, picture, text } from '../models/svg.js';
import { shortened } from '../words.js';
import type { Group } from './results.js';

const PLOT = { size: 250, left: 78, right: 14, bottom: 56 };
/** Past this, a point is the mean of several episodes or steps. */
const MOST_POINTS = 60;
/** Ever thinner, so that a line does not hide an earlier one that it runs along. */
const DASHES = ['none', '9 4', '5 6', '1 5', '8 4 1 4'];

export interface Curve {
  readonly name: string;
  readonly over: 'episode' | 'step';
  /** A run's value at each of its episodes or steps. */
  readonly values: (episodes: readonly Episode[]) => readonly number[];
}

export interface Row {
  readonly title: string;
  readonly groups: readonly Pick<Group, 'variant' | 'finished'>[];
}

interface Point {
  readonly x: number;
  readonly y: number;
  readonly margin: number;
}

export const STEPS: Curve = {
  name: 'steps',
  over: 'episode',
  values: (episodes) => episodes.map(({ steps }) => steps),
};

export const USUAL_CURVES: readonly Curve[] = [
  { name: 'reward', over: 'episode', values: (episodes) => episodes.map(({ reward }) => reward) },
  STEPS,
  accumulated('episodes solved so far', 'step', ({ solved }) => Number(solved)),
];

/** An episode's amount counts from its last step. */
export function accumulated(name: string, over: Curve['over'], amountOf: (episode: Episode) => number): Curve {
  const values = (episodes: readonly Episode[]): number[] => {
    let total = 0;
    return episodes.flatMap((episode) => {
      const meanwhile = Array<number>(over === 'step' ? Math.max(0, episode.steps - 1) : 0).fill(total);
      return [...meanwhile, (total += amountOf(episode))];
    });
  };
  return { name, over, values };
}

export function drawCurves(rows: readonly Row[], curves: readonly Curve[]): string {
  const plotWidth = PLOT.left + PLOT.size + PLOT.right;
  const width = curves.length * plotWidth;
  const parts: string[] = [];
  let y = 0;
  for (const { title, groups } of rows) {
    parts.push(text(shortened(title, 120), PLOT.left, (y += 1.5 * LINE_HEIGHT), { 'font-weight': 'bold' }));
    let x = width;
    for (const [index, { variant }] of groups.entries()) {
      const words = shortened(variant, 60);
      const room = 44 + words.length * CHARACTER_WIDTH;
      if (x + room > width) [x, y] = [PLOT.left, y + 1.25 * LINE_HEIGHT];
      parts.push(element('path', { d: `M${x.toFixed(1)},${y - 4}h20`, ...strokeOf(index) }), text(words, x + 25, y));
      x += room;
    }
    y += LINE_HEIGHT;
    for (const [column, curve] of curves.entries())
      parts.push(element('g', { transform: `translate(${column * plotWidth + PLOT.left},${y})` }, plot(groups, curve)));
    y += PLOT.size + PLOT.bottom;
  }
  const note = 'Means over seeds with 95% intervals. A line ends with the shortest of its runs.';
  return picture(width, y + LINE_HEIGHT, [...parts, text(note, PLOT.left, y, { fill: GREY })]);
}

function plot(groups: Row['groups'], curve: Curve): string {
  const { size } = PLOT;
  const lines = groups.map(({ finished }) => pointsOf(finished.map(({ episodes }) => curve.values(episodes))));
  const points = lines.flat();
  // Bands over a few seeds can be far wider than the means' range, so they are cut off at the frame.
  const [least, most] = extent([0, ...points.map(({ y }) => y)]);
  const across = numberAxis(0, extent([1, ...points.map(({ x }) => x)])[1], size);
  const up = numberAxis(1.1 * least, 1.1 * most, size);
  const spot = (x: number, y: number): string =>
    `${across.at(x).toFixed(1)},${Math.min(size, Math.max(0, size - up.at(y))).toFixed(1)}`;
  const bands = lines.map((line, index) => {
    const edge = (side: number): string[] => line.map(({ x, y, margin }) => spot(x, y + side * margin));
    const outline = [...edge(1), ...edge(-1).reverse()].join(' ');
    return element('polygon', { points: outline, fill: COLOURS[index % COLOURS.length], opacity: 0.1 });
  });
  const means = lines.map((line, index) => {
    // The first point comes twice, so that a line of one point shows as a dot.
    const path = [...line.slice(0, 1), ...line].map(({ x, y }) => spot(x, y)).join(' ');
    return element('polyline', { points: path, fill: 'none', ...strokeOf(index) });
  });
  return [...bands, ...means, frame({ ...across, name: curve.over }, { ...up, name: curve.name }, size)].join('\n');
}

/** As far as all runs reach. The runs that go on longer are the slower learners, and a mean of those would mislead. */
function pointsOf(runs: readonly (readonly number[])[]): Point[] {
  const [length] = extent(runs.length > 0 ? runs.map((run) => run.length) : [0]);
  const span = Math.max(1, Math.ceil(length / MOST_POINTS));
  return indices(Math.ceil(length / span)).map((index) => {
    const [start, end] = [index * span, Math.min(length, (index + 1) * span)];
    const { mean: y, margin = 0 } = estimate(runs.map((run) => mean(run.slice(start, end))))!;
    return { x: (start + 1 + end) / 2, y, margin };
  });
}

function strokeOf(index: number): Record<string, string | number> {
  return {
    stroke: COLOURS[index % COLOURS.length],
    'stroke-width': 1.8,
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
    'stroke-dasharray': DASHES[index % DASHES.length],
  };
}
