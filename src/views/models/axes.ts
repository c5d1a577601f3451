// The axes of a square plot, whose top left corner is the origin of the picture.
import { indices } from '../../logic/collections.js';
import { significant } from '../../numeric/statistics.js';
import { shortened } from '../words.js';
import { numberText } from './formula-text.js';
import { element, GREY, LINE_HEIGHT, text } from './svg.js';

export interface Axis {
  /** How far along the axis a value lies. */
  readonly at: (value: number) => number;
  readonly ticks: readonly { readonly at: number; readonly words: string }[];
}

/** With up to six round ticks. */
export function numberAxis(least: number, most: number, size: number): Axis {
  const span = most - least || Math.abs(most) || 1;
  const at = (value: number): number => size * (0.04 + (0.92 * (value - least)) / span);
  const unit = 10 ** Math.floor(Math.log10(span / 4));
  const step = unit * [1, 2, 5, 10].find((each) => span / (each * unit) <= 5)!;
  const marks = indices(6)
    .map((i) => significant((Math.ceil(least / step) + i) * step, 12))
    .filter((value) => value <= most);
  return { at, ticks: marks.map((value) => ({ at: at(value), words: numberText(value) })) };
}

/** The border, the ticks and the names. They take up to 78 pixels on the left and 36 below. */
export function frame(across: Axis & { name: string }, up: Axis & { name: string }, size: number): string {
  const small = { fill: GREY, 'font-size': 10 };
  const tickWidth = 6 * Math.min(9, Math.max(0, ...up.ticks.map(({ words }) => words.length)));
  return [
    element('rect', { width: size, height: size, fill: 'none', stroke: '#d1d5db' }),
    ...across.ticks.map(({ at, words }) => text(words, at, size + 14, { ...small, 'text-anchor': 'middle' })),
    ...up.ticks.map(({ at, words }) => text(words, -5, size - at + 3, { ...small, 'text-anchor': 'end' })),
    text(shortened(across.name, 34), size / 2, size + 2 * LINE_HEIGHT, { 'text-anchor': 'middle' }),
    text(shortened(up.name, 34), -size / 2, -13 - tickWidth, { 'text-anchor': 'middle', transform: 'rotate(-90)' }),
  ].join('\n');
}
