// The frame that all plots over steps share: scales, axes, the cursor, and seeking by pointer.
import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { cheapest } from '../../../logic/collections.js';
import { short } from '../format.js';
import { useSize } from '../hooks.js';
import type { Axes } from './axes.js';

const MARGIN = { left: 40, right: 12, bottom: 20 };
/** The pixels that a finger must move sideways before it drags the cursor. */
const DRAG = 12;

/** What the plots of one run have in common. */
export interface Axis extends Axes {
  readonly cursor: number;
  readonly onSeek: (step: number) => void;
}

export interface Scales {
  readonly x: (step: number) => number;
  readonly y: (value: number) => number;
  readonly left: number;
  readonly right: number;
}

interface Props {
  readonly label: string;
  readonly axis: Axis;
  /** The values that must be in view, besides 0. */
  readonly values: readonly number[];
  /** If given, the pointer picks the nearest of these, and no step between them. */
  readonly points?: readonly (readonly [step: number, value: number])[];
  /** Room above the plot, for labels. */
  readonly headroom?: number;
  /** It is drawn again when one of `inputs` changes, and not when the cursor moves. */
  readonly draw: (scales: Scales) => ComponentChildren;
  readonly inputs: readonly unknown[];
}

export function Chart({ label, axis, values, points, headroom = 8, draw, inputs }: Props): VNode {
  const [box, { width, height }] = useSize();
  const { overviews, cursor, onSeek } = axis;
  const logarithmic = axis.scale === 'Log';
  const steps = Math.max(axis.steps, 10);
  const [left, right, floor] = [MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
  const [warp, unwarp] = logarithmic ? [Math.log1p, Math.expm1] : [Number, Number];
  const x = (step: number): number => left + ((right - left) * warp(step)) / warp(steps);
  const levels = ticks(Math.min(0, ...values), Math.max(0, ...values), (floor - headroom) / 42);
  const [low, high] = [levels[0], levels.at(-1)!];
  const y = (value: number): number => floor - ((floor - headroom) * (value - low)) / (high - low);

  const picture = useMemo(() => {
    if (width === 0) return undefined;
    const marks = logarithmic ? powersOfTen(steps) : ticks(0, steps, (right - left) / 70);
    return (
      <>
        {levels.map((level) => (
          <g key={level} class="level">
            <line x1={left} x2={right} y1={y(level)} y2={y(level)} />
            <text x={left - 7} y={y(level)}>
              {short(level)}
            </text>
          </g>
        ))}
        {marks
          .filter((step) => step <= steps)
          .map((step) => (
            <text key={step} class="mark" x={x(step)} y={floor + 14}>
              {short(step)}
            </text>
          ))}
        {draw({ x, y, left, right })}
      </>
    );
  }, [width, height, steps, logarithmic, headroom, overviews, ...inputs]);

  const seek = ({ clientX, clientY }: PointerEvent): void => {
    const corner = box.current!.getBoundingClientRect();
    const [across, down] = [clientX - corner.left, clientY - corner.top];
    if (points) onSeek(cheapest(points, ([step, value]) => Math.hypot(x(step) - across, y(value) - down))[0]);
    else onSeek(Math.round(unwarp(((across - left) / (right - left)) * warp(steps))));
  };
  // A finger may be about to scroll, in which case the browser cancels it before it is lifted.
  const press = useRef<{ x: number; isMeant: boolean }>(undefined);
  const pointer = {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      press.current = { x: event.clientX, isMeant: event.pointerType === 'mouse' };
      if (press.current.isMeant) seek(event);
    },
    onPointerMove(event: PointerEvent) {
      if (!press.current || event.buttons !== 1) return;
      if ((press.current.isMeant ||= Math.abs(event.clientX - press.current.x) > DRAG)) seek(event);
    },
    onPointerUp(event: PointerEvent) {
      if (press.current?.isMeant === false) seek(event);
      press.current = undefined;
    },
    onPointerCancel: () => (press.current = undefined),
  };
  return (
    <div class="chart" ref={box}>
      <svg width={width} height={height} role="group" aria-label={label} {...pointer}>
        {picture}
        {picture && cursor < axis.steps && (
          <line class="cursor" x1={x(cursor)} x2={x(cursor)} y1={headroom} y2={floor} />
        )}
      </svg>
    </div>
  );
}

/** Round numbers that span the range, about `count` intervals apart. */
function ticks(low: number, high: number, count: number): number[] {
  const rough = (high - low || 1) / Math.max(1.5, count);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const gap = unit * [1, 2, 5, 10].find((factor) => factor * unit >= rough)!;
  const first = Math.floor(low / gap);
  const last = Math.max(Math.ceil(high / gap), first + 1);
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * gap);
}

function powersOfTen(most: number): number[] {
  return [0, ...Array.from({ length: Math.floor(Math.log10(most)) }, (_, i) => 10 ** (i + 1))];
}

export function lineThrough(points: readonly (readonly [x: number, y: number])[]): string {
  return points.map(([x, y], i) => `${i === 0 ? 'M' : 'L'}${x.toFixed(1)} ${y.toFixed(1)}`).join('');
}

/** The shape between a line and the level `floor`. */
export function areaUnder(points: readonly (readonly [x: number, y: number])[], floor: number): string {
  return points.length === 0 ? '' : `${lineThrough(points)}V${floor}H${points[0][0]}z`;
}
