import { distinctBy } from '../../logic/collections.js';
import { constantUnits } from '../../numeric/equations/dimensions.js';
import type { Verdict } from '../../numeric/equations/verdict.js';
import type { Fit } from '../../numeric/fit.js';
import {
  conclusionTree,
  inputsRead,
  type Conclusion,
  type Heading,
  type Model,
  type Rule,
} from '../../numeric/model.js';
import type { Tree } from '../../numeric/trees/tree.js';
import { unitText } from '../../numeric/units.js';
import { aligned, counted, listed, whole } from '../words.js';
import { numberText } from './formula-text.js';
import { conclusionLines, conditionText, intervalText, rowsText, scoreText } from './phrases.js';

const VERDICTS: Record<Verdict, string> = {
  exact: 'Exact, to the rounding of the table.',
  'within noise': 'Right within the noise, over the range of these rows.',
  approximation: 'An approximation, not the law: its errors are more than noise.',
  untested: 'There are too few rows or digits to tell whether it is the law or an approximation.',
};

/** The scores on held-out rows, then what is known of the fit, then the model. */
export function fitText(fit: Fit): string {
  const { kind, model, data, score, verdict } = fit;
  const heading = `${kind}, from ${counted(data.target.values.length, 'row')}${score ? `: ${scoreText(score)}` : ''}`;
  const parts = [
    heldOutLines(fit),
    simplerLines(fit),
    [heading, ...(verdict ? [VERDICTS[verdict]] : []), ...boundLines(model), ...unitLines(model)],
    modelLines(bySymbols(model)),
  ];
  return `${parts.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n')}\n`;
}

function heldOutLines({ kind, model, heldOut, comparison }: Fit): string[] {
  if (!heldOut) return [];
  const trials = comparison.length > 0 ? comparison : [{ kind, heldOut, bits: undefined }];
  const isSigns = model.body.form === 'signs';
  const trivial = isSigns ? 'a coin' : 'accuracy' in heldOut ? 'commonest' : 'the mean';
  return aligned([
    [
      'Model',
      `On ${counted(heldOut.rows, `held-out ${isSigns ? 'pair' : 'row'}`)}`,
      '95% interval',
      trials.length > 1 ? 'Bits' : '',
    ],
    [trivial, scoreText(heldOut.baseline), '', ''],
    ...trials.map((trial) => [
      trial.kind,
      scoreText(trial.heldOut),
      intervalText(trial.heldOut),
      trial.bits === undefined ? '' : `${bitsText(trial.bits)}${trial.kind === kind ? '  (chosen)' : ''}`,
    ]),
  ]);
}

function simplerLines({ model, simpler }: Fit): string[] {
  if (simpler.length === 0) return [];
  const rows = simpler.map(({ formula, score }) => [
    `  ${scoreText(score)}`,
    conclusionLines({ formula }, bySymbols(model))[0],
  ]);
  return ['Simpler formulas:', ...aligned(rows)];
}

function boundLines({ body }: Model): string[] {
  const bounds = 'bounds' in body ? body.bounds?.map((bound) => numberText(bound)) : undefined;
  return bounds ? [`Values are kept between ${bounds.join(' and ')}.`] : [];
}

/** An equation names its columns without their units, which stand above it. */
function bySymbols(model: Model): Model {
  if (model.body.form !== 'equation') return model;
  const short = (heading: Heading): Heading => ({ ...heading, name: heading.symbol ?? heading.name });
  return { ...model, inputs: model.inputs.map(short), target: short(model.target) };
}

function unitLines(model: Model): string[] {
  const { body, inputs, target } = bySymbols(model);
  if (body.form !== 'equation') return [];
  const read = inputsRead(body)
    .map((input) => inputs[input])
    .filter(({ labels }) => !labels);
  const columns = distinctBy([target, ...read], ({ name }) => name);
  const given = columns.flatMap(({ name, unit }) => (unit === undefined ? [] : [`${name} in ${unit}`]));
  if (given.length === 0) return [];
  const constants = constantUnits(body.formula, inputs, target).map(
    ({ value, unit }) => `${numberText(value)} in ${unitText(unit)}`,
  );
  const bare = columns.filter(({ unit }) => unit === undefined).map(({ name }) => name);
  const proviso = bare.length > 0 ? `, taking ${listed(bare, 'and')} to have no unit` : '';
  return [
    `Units: ${given.join(', ')}.`,
    ...(constants.length > 0 ? [`Constants: ${[...new Set(constants)].join(', ')}${proviso}.`] : []),
  ];
}

export function modelLines(model: Model): string[] {
  const { body } = model;
  if (body.form === 'rules') return body.rules.map((rule, index) => ruleText(rule, index, model));
  if (body.form === 'equation') return conclusionLines(body, model);
  return treeLines(conclusionTree(body), model);
}

const bitsText = (bits: number): string => (Number.isFinite(bits) ? whole(bits) : '-');

function ruleText(rule: Rule, index: number, model: Model): string {
  const tests = rule.conditions.map((each) => conditionText(each, model.inputs)).join(' and ');
  const opening = `${index > 0 ? 'else ' : ''}${tests ? `if ${tests} then ` : ''}`;
  return `${opening}${conclusionLines(rule, model)[0]}  ${rowsText(rule.rows, rule, model)}`;
}

function treeLines(tree: Tree<Conclusion>, model: Model): string[] {
  if ('leaf' in tree) {
    const [first, ...rest] = conclusionLines(tree.leaf, model);
    return [`${first}  ${rowsText(tree.rows, tree.leaf, model)}`, ...rest];
  }
  return [tree.yes, tree.no].flatMap((side, i) => {
    const condition = conditionText({ test: tree.test, passed: i === 0 }, model.inputs);
    const lines = treeLines(side, model);
    const [head, below] = 'leaf' in side ? [`${condition}: ${lines[0]}`, lines.slice(1)] : [condition, lines];
    return [head, ...below.map((line) => `${'leaf' in side ? ' ' : '|'}   ${line}`)];
  });
}
