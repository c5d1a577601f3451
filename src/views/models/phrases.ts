// The parts of a model in words, as its text and its pictures both show them.
import { sum } from '../../logic/sums.js';
import { momentText } from '../../numeric/calendar.js';
import type { Variable } from '../../numeric/formula.js';
import type { Conclusion, Heading, Model } from '../../numeric/model.js';
import type { Signs } from '../../numeric/qualitative/sign-tree.js';
import type { Score } from '../../numeric/score.js';
import { significant } from '../../numeric/statistics.js';
import type { Condition } from '../../numeric/trees/tree.js';
import type { HeldOut } from '../../numeric/validation.js';
import { counted, percent } from '../words.js';
import { formulaText, numberText } from './formula-text.js';

const MOST_SHARES = 3;

/** In quotes unless it is one plain word, so that no name reads as part of a formula. */
export function nameText(name: string): string {
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : JSON.stringify(name);
}

/** The name of a derivative needs no quotes where it stands alone. */
function targetText({ target: { name } }: Pick<Model, 'target'>): string {
  return /^d\w+\/d\w+$/.test(name) ? name : nameText(name);
}

function labelText({ labels = [] }: Heading, label: number): string {
  return /^-?\d+$/.test(labels[label]) ? labels[label] : nameText(labels[label]);
}

export function conditionText({ test, passed }: Condition, inputs: readonly Heading[]): string {
  const input = inputs[test.input];
  if ('atMost' in test)
    return `${nameText(input.name)} ${passed ? '<=' : '>'} ${input.calendar ? momentText(input.calendar, test.atMost) : numberText(test.atMost)}`;
  const labels = test.among.map((label) => labelText(input, label));
  const set = labels.length === 1 ? labels[0] : `in {${labels.join(', ')}}`;
  return `${nameText(input.name)} is ${passed ? '' : 'not '}${set}`;
}

/** `M+,-(x, y)`: it rises with x and falls with y, as QUIN writes it. */
function signsText(signs: Signs, inputs: readonly Heading[]): string {
  const moving = [...signs.keys()].filter((input) => signs[input] !== '0');
  if (moving.length === 0) return 'constant';
  return `M${moving.map((input) => signs[input]).join()}(${moving.map((input) => nameText(inputs[input].name)).join(', ')})`;
}

/** What a leaf or a rule says: one line, or for `q2` two. */
export function conclusionLines({ label, signs, formula }: Conclusion, model: Omit<Model, 'body'>): string[] {
  const variable = ({ input, label: code }: Variable): string =>
    code === undefined
      ? nameText(model.inputs[input].name)
      : `[${conditionText({ test: { input, among: [code] }, passed: true }, model.inputs)}]`;
  const values = [
    label !== undefined && labelText(model.target, label),
    signs && signsText(signs, model.inputs),
    formula && formulaText(formula, { variable }),
  ];
  return values.flatMap((value) => (value ? [`${targetText(model)} = ${value}`] : []));
}

/** How many rows a leaf or a rule has, and the shares of the likeliest other classes among them. */
export function rowsText(rows: number, { label, counts = [] }: Conclusion, { target }: Pick<Model, 'target'>): string {
  const others = [...counts.keys()]
    .filter((other) => other !== label && counts[other] > 0)
    .sort((a, b) => counts[b] - counts[a]);
  const shares = others
    .slice(0, MOST_SHARES)
    .map((other) => `${percent(counts[other] / sum(counts))} ${labelText(target, other)}`);
  return `(${[counted(rows, 'row'), ...shares, ...(others.length > MOST_SHARES ? ['…'] : [])].join(', ')})`;
}

export function intervalText(score: HeldOut): string {
  if (!score.interval.every(Number.isFinite)) return '-';
  return score.interval
    .map((end) => ('accuracy' in score ? `${(100 * end).toFixed(1)}%` : end.toFixed(4)))
    .join(' to ');
}

export function scoreText(score: Score): string {
  if ('accuracy' in score) return `${(100 * score.accuracy).toFixed(1)}% right`;
  if (score.error === Infinity) return 'undefined in some rows';
  const error = `error ${numberText(significant(score.error, 3))}`;
  return Number.isFinite(score.explained) ? `${error}, R² ${score.explained.toFixed(4)}` : error;
}
