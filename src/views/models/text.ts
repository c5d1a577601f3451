import type { Fit } from '../../numeric/fit.js';
import { conclusionTree, type Conclusion, type Model, type Rule } from '../../numeric/model.js';
import type { Tree } from '../../numeric/trees/tree.js';
import { aligned, counted, whole } from '../words.js';
import { conclusionLines, conditionText, scoreText } from './phrases.js';

/** The comparison, if there was one, then a line on the fit, then the model. */
export function fitText({ kind, model, data, score, comparison }: Fit): string {
  const heading = `${kind}, from ${counted(data.target.values.length, 'row')}${score ? `: ${scoreText(score)}` : ''}`;
  const table = [
    ['Model', 'On held-out rows', 'Bits'],
    ...comparison.map((trial) => [
      trial.kind,
      scoreText(trial.heldOut),
      `${bitsText(trial.bits)}${trial.kind === kind ? '  (shortest)' : ''}`,
    ]),
  ];
  return `${[...(comparison.length > 0 ? [...aligned(table), ''] : []), heading, '', ...modelLines(model)].join('\n')}\n`;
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
  return `${opening}${conclusionLines(rule, model)[0]}  (${counted(rule.rows, 'row')}, ${rule.wrong} wrong)`;
}

function treeLines(tree: Tree<Conclusion>, model: Model): string[] {
  if ('leaf' in tree) {
    const [first, ...rest] = conclusionLines(tree.leaf, model);
    return [`${first}  (${counted(tree.rows, 'row')})`, ...rest];
  }
  return [tree.yes, tree.no].flatMap((side, i) => {
    const condition = conditionText({ test: tree.test, passed: i === 0 }, model.inputs);
    const lines = treeLines(side, model);
    const [head, below] = 'leaf' in side ? [`${condition}: ${lines[0]}`, lines.slice(1)] : [condition, lines];
    return [head, ...below.map((line) => `${'leaf' in side ? ' ' : '|'}   ${line}`)];
  });
}
