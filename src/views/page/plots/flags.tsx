// The insights on the plot of the theory's length: a drop for each step that has any, and a label where there is room.
import type { VNode } from 'preact';
import type { Insight } from '../../../theory/theory.js';
import type { Overview } from '../../trace.js';
import { listed, shortened, whole } from '../../words.js';
import { keyOf } from '../theory/glossary.js';
import type { Scales } from './chart.js';
import type { Drop } from './drops.js';

const [HEIGHT, GAP, CHARACTER] = [20, 4, 6.6];
const MOST_LABELS = 5;
/** A concept that was dropped later gets a label only if it saved this share of the theory. */
const NOTABLE = 0.15;
const LONGEST_NAME = 24;

interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

interface Mark extends Drop {
  /** The one that the label names and opens. */
  readonly insight: Insight;
  /** Of all its concepts, that one first. */
  readonly names: readonly string[];
  readonly saving: number;
  /** Whether the theory still has that concept. */
  readonly kept: boolean;
  readonly drop: Box;
  label?: Box;
}

interface Props {
  readonly overview: Overview;
  readonly drops: readonly Drop[];
  readonly scales: Scales;
  /** The curve, which labels keep clear of where they can. */
  readonly curve: readonly (readonly [x: number, y: number])[];
  readonly onPick: (insight: Insight) => void;
}

export function Flags(props: Props): VNode {
  const marks = marksOf(props);
  return (
    <>
      {marks.toReversed().map(({ kept, drop, label }, i) => {
        const [x, before, after] = [drop.left + GAP, drop.top + GAP, drop.top + drop.height - GAP];
        return (
          <g key={i} class={`insight ${kept ? '' : 'dropped'}`}>
            {label && <line class="pole" x1={x} x2={x} y1={label.top + HEIGHT / 2} y2={before} />}
            <line class="drop" x1={x} x2={x} y1={before} y2={after} />
            <circle cx={x} cy={after} r={4} />
          </g>
        );
      })}
      {marks.map((mark, i) => mark.label && <Label key={i} mark={mark} onPick={() => props.onPick(mark.insight)} />)}
    </>
  );
}

function Label({ mark, onPick }: { mark: Mark; onPick: () => void }): VNode {
  const { step, from, to, names } = mark;
  const { left, top, width } = mark.label!;
  return (
    <g
      class={`insight flag ${mark.kept ? '' : 'dropped'}`}
      transform={`translate(${left} ${top})`}
      role="button"
      tabindex={0}
      onPointerDown={(event) => event.stopPropagation()}
      onClick={onPick}
      onKeyDown={({ key }) => key === 'Enter' && onPick()}
    >
      <title>
        Step {whole(step)}: from {whole(from)} to {whole(to)} bits, with {listed(names)}
        {mark.kept ? '' : '. Dropped later'}
      </title>
      <rect width={width} height={HEIGHT} rx={6} />
      <text x={7} y={HEIGHT / 2}>
        {textOf(mark)}
      </text>
    </g>
  );
}

/** Labels go first to the concepts that are still in use, then to the greater savings. */
function marksOf({ overview: { insights, names, theory }, drops, scales, curve }: Props): Mark[] {
  // A concept that was dropped can be invented again.
  const latest = new Map(insights.map((insight) => [keyOf(insight), insight]));
  const isKept = (insight: Insight): boolean =>
    latest.get(keyOf(insight)) === insight && theory.some(({ concept }) => concept?.key === keyOf(insight));
  const marks = drops.map((drop): Mark => {
    const [before, after] = [scales.y(drop.from), scales.y(drop.to)];
    const own = drop.insights.toSorted((a, b) => Number(isKept(b)) - Number(isKept(a)));
    const [insight] = own;
    return {
      ...drop,
      insight,
      names: own.map(keyOf).map((key) => (Object.hasOwn(names, key) ? names[key] : key)),
      saving: drop.from - drop.to,
      kept: isKept(insight),
      drop: { left: scales.x(insight.step) - GAP, top: before - GAP, width: 2 * GAP, height: after - before + 2 * GAP },
    };
  });
  marks.sort((a, b) => Number(b.kept) - Number(a.kept) || b.saving - a.saving);
  const taken = marks.map(({ drop }) => drop);
  const line = curve.slice(1).map(([x, y], i): Box => {
    const [left, earlier] = curve[i];
    return { left, top: Math.min(y, earlier), width: x - left, height: Math.abs(y - earlier) };
  });
  const notable = marks.filter(({ kept, saving, from }) => kept || saving > NOTABLE * from);
  for (const mark of notable.slice(0, MOST_LABELS)) {
    const free = placesFor(mark, scales).filter((place) => !taken.some((other) => overlap(place, other)));
    mark.label = free.find((place) => !line.some((part) => overlap(place, part))) ?? free[0];
    if (mark.label) taken.push(mark.label);
  }
  return marks;
}

/** Above the drop and below it, the nearest first. */
function placesFor(mark: Mark, { left: first, right, y }: Scales): Box[] {
  const { drop } = mark;
  const width = 14 + textOf(mark).length * CHARACTER;
  const lefts = [drop.left - 6, drop.left + 14 - width].map((left) => Math.max(first, Math.min(left, right - width)));
  return [0, 1, 2, 3, 4]
    .map((lane) => 2 * GAP + lane * (HEIGHT + GAP + 1))
    .flatMap((distance) => [drop.top - distance - HEIGHT, drop.top + drop.height + distance])
    .filter((top) => top > 0 && top + HEIGHT < y(0))
    .flatMap((top) => lefts.map((left) => ({ left, top, width, height: HEIGHT })));
}

function overlap(a: Box, b: Box): boolean {
  const reaches = (first: Box, second: Box): boolean =>
    first.left + first.width + GAP > second.left && first.top + first.height + GAP > second.top;
  return reaches(a, b) && reaches(b, a);
}

function textOf({ names: [name, ...others], saving }: Mark): string {
  return `${shortened(name, LONGEST_NAME)}${others.length > 0 ? ` & ${others.length} more` : ''} −${whole(saving)}`;
}
