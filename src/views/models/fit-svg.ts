// The fit against the data, as a few scatter plots.
import { indices } from '../../logic/collections.js';
import { allRows, rowsOfData, thinned, type Column, type Data } from '../../numeric/data.js';
import type { Fit } from '../../numeric/fit.js';
import { casesOf, inputsRead, type Model } from '../../numeric/model.js';
import { predictionsFor } from '../../numeric/score.js';
import { extent } from '../../numeric/statistics.js';
import { leafAt } from '../../numeric/trees/tree.js';
import { shortened } from '../words.js';
import { frame, numberAxis, type Axis } from './axes.js';
import { COLOURS, element, picture, text } from './svg.js';

const MOST_POINTS = 800;
const MOST_INPUTS = 5;
const PER_ROW = 3;
const PLOT = { size: 250, left: 78, top: 14, bottom: 48 };
const MOST_TICKS = 12;
/** The second layer's dots show on top of the first's. */
const DOTS = [
  { r: 2.8, opacity: 0.5 },
  { r: 1.4, opacity: 1 },
];
const SIGN_COLOURS = { '+': COLOURS[0], '-': COLOURS[1], 0: '#9ca3af' };

interface Dots {
  readonly x: Column;
  readonly y: Column;
  readonly colourOf: (row: number) => string;
}

interface Figure {
  /** Each plot's layers share the axes of the first. */
  readonly plots: readonly (readonly Dots[])[];
  readonly legend: readonly (readonly [words: string, colour: string])[];
}

export function drawFit({ model, data: all }: Pick<Fit, 'model' | 'data'>): string {
  const data = rowsOfData(all, thinned(allRows(all), MOST_POINTS));
  const { plots, legend } = model.body.form === 'signs' ? signsFigure(model, data) : valuesFigure(model, data);
  const [width, height] = [PLOT.left + PLOT.size + 10, PLOT.top + PLOT.size + PLOT.bottom];
  const placed = plots.map((layers, i) => {
    const transform = `translate(${(i % PER_ROW) * width + PLOT.left},${Math.floor(i / PER_ROW) * height + PLOT.top + 24})`;
    return element('g', { transform }, plot(layers));
  });
  const keys = legend.map(([words, fill], i) => text(`● ${words}`, PLOT.left + 90 * i, 20, { fill }));
  return picture(Math.min(PER_ROW, plots.length) * width + 20, Math.ceil(plots.length / PER_ROW) * height + 24, [
    ...keys,
    ...placed,
  ]);
}

/** The target against each input that it moves with, each row in the colour of its sign. */
function signsFigure({ body }: Model, { inputs, target }: Data): Figure {
  const moving = indices(inputs.length).filter((input) => casesOf(body).some(({ signs }) => signs![input] !== '0'));
  const signOf = (row: number, input: number): '+' | '-' | '0' =>
    body.form === 'signs' ? leafAt(body.tree, inputs, row)[input] : '0';
  return {
    plots: (moving.length > 0 ? moving : [0])
      .slice(0, MOST_INPUTS + 1)
      .map((input) => [{ x: inputs[input], y: target, colourOf: (row) => SIGN_COLOURS[signOf(row, input)] }]),
    legend: [
      ['rises', SIGN_COLOURS['+']],
      ['falls', SIGN_COLOURS['-']],
      ['neither', SIGN_COLOURS[0]],
    ],
  };
}

/** The predictions against the target, then both against each input that the model reads. */
function valuesFigure(model: Model, data: Data): Figure {
  const { inputs, target } = data;
  const predicted = { ...target, name: 'predicted', values: predictionsFor(model, data)! };
  const read = inputsRead(model.body)
    .slice(0, MOST_INPUTS)
    .map((input) => inputs[input]);
  if (model.target.labels) {
    const colourOf = (row: number): string => COLOURS[predicted.values[row] === target.values[row] ? 0 : 3];
    return {
      plots: [predicted, ...read].map((x) => [{ x, y: target, colourOf }]),
      legend: [
        ['right', COLOURS[0]],
        ['wrong', COLOURS[3]],
      ],
    };
  }
  const measured = (x: Column): Dots => ({ x, y: target, colourOf: () => COLOURS[0] });
  const modelled = (x: Column): Dots => ({ x, y: predicted, colourOf: () => COLOURS[1] });
  return {
    plots: [predicted, ...read].map((x) => [measured(x), modelled(x)]),
    legend: [
      ['data', COLOURS[0]],
      ['model', COLOURS[1]],
    ],
  };
}

function plot(layers: readonly Dots[]): string {
  const { size } = PLOT;
  const [across, up] = [axisOf(layers[0].x, Math.SQRT2), axisOf(layers[0].y, Math.E)];
  const dots = layers.flatMap(({ x, y, colourOf }, layer) =>
    indices(x.values.length).flatMap((row) => {
      const [cx, cy] = [across.place(x.values[row], row), size - up.place(y.values[row], row)];
      return cx >= 0 && cy >= 0 && cy <= size
        ? [element('circle', { cx, cy, ...DOTS[layer], fill: colourOf(row) })]
        : [];
    }),
  );
  return `${dots.join('')}\n${frame({ ...across, name: layers[0].x.name }, { ...up, name: layers[0].y.name }, size)}`;
}

/** Rows with one label are spread over its band, by multiples of `stride`. */
function axisOf({ values, labels }: Column, stride: number): Axis & { place: (value: number, row: number) => number } {
  const [least, most] = labels ? [-0.4, labels.length - 0.6] : extent(values.filter(Number.isFinite));
  const { at, ticks } = numberAxis(least, most, PLOT.size);
  if (!labels) return { at, ticks, place: at };
  const named = labels.map((label, code) => ({
    at: at(code),
    words: shortened(label, Math.min(9, 40 / labels.length)),
  }));
  return {
    at,
    ticks: labels.length > MOST_TICKS ? [] : named,
    place: (value, row) => at(value + 0.7 * (((row * stride) % 1) - 0.5)),
  };
}
