// What `fit` learns. It is plain data, so it can be saved, or sent to a page.
import { indices } from '../logic/collections.js';
import { InputError } from '../logic/input-error.js';
import { sum, sumBy } from '../logic/sums.js';
import type { Calendar } from './calendar.js';
import type { Table } from './data.js';
import { valuesOf, variablesIn, type Formula } from './formula.js';
import type { Quantified } from './qualitative/q2.js';
import type { Signs } from './qualitative/sign-tree.js';
import type { Tally } from './trees/decision-tree.js';
import { branchesOf, leafAt, passes, withLeaves, type Condition, type Tree } from './trees/tree.js';
import { treeValues } from './trees/values.js';

export interface Heading {
  readonly name: string;
  readonly labels?: readonly string[];
  readonly unit?: string;
  readonly symbol?: string;
  readonly calendar?: Calendar;
  /** For a numeric input: what stands in for a missing cell. */
  readonly usual?: number;
}

/** A class is an index into the target's labels. */
export interface Rule extends Tally {
  readonly conditions: readonly Condition[];
  /** Of the rows that it is the first to cover: how many, and how many of another class. */
  readonly rows: number;
  readonly wrong: number;
}

export type Bounds = readonly [low: number, high: number];

export type Body =
  | { readonly form: 'classes'; readonly tree: Tree<Tally> }
  /** A value beyond the bounds is cut off there. */
  | { readonly form: 'formulas'; readonly tree: Tree<Formula>; readonly bounds?: Bounds }
  | { readonly form: 'signs'; readonly tree: Tree<Signs> }
  | { readonly form: 'quantified'; readonly tree: Tree<Quantified>; readonly bounds?: Bounds }
  | { readonly form: 'equation'; readonly formula: Formula }
  /** The first that holds decides, and the last always holds. */
  | { readonly form: 'rules'; readonly rules: readonly Rule[] };

export interface Model {
  readonly inputs: readonly Heading[];
  readonly target: Heading;
  readonly body: Body;
}

/** What a leaf, a rule or an equation says of the target. */
export interface Conclusion {
  readonly label?: number;
  readonly counts?: readonly number[];
  readonly signs?: Signs;
  readonly formula?: Formula;
}

export interface Case extends Conclusion {
  readonly conditions: readonly Condition[];
}

export function casesOf(body: Body): readonly Case[] {
  if (body.form === 'rules') return body.rules;
  if (body.form === 'equation') return [{ conditions: [], formula: body.formula }];
  return branchesOf(conclusionTree(body)).map(({ conditions, leaf }) => ({ conditions, ...leaf }));
}

export function conclusionTree(body: Extract<Body, { tree: unknown }>): Tree<Conclusion> {
  switch (body.form) {
    case 'formulas':
      return withLeaves(body.tree, (formula) => ({ formula }));
    case 'signs':
      return withLeaves(body.tree, (signs) => ({ signs }));
    case 'classes':
    case 'quantified':
      return body.tree;
  }
}

/** The inputs whose values a prediction reads, in order. */
export function inputsRead(body: Body): number[] {
  return [...new Set(casesOf(body).flatMap(inputsOfCase))].sort((a, b) => a - b);
}

export function inputsOfCase({ conditions, formula = [] }: Case): number[] {
  return [...conditions.map(({ test }) => test), ...variablesIn(formula)].map(({ input }) => input);
}

/** For each of so many rows, a number or a class. */
export function valuesFor(body: Exclude<Body, { form: 'signs' }>, inputs: Table, count: number): Float64Array {
  if (body.form === 'equation') return valuesOf(body.formula, inputs, count);
  if (body.form === 'classes' || body.form === 'rules')
    return Float64Array.from(talliesFor(body, inputs, count), ({ label }) => label);
  const [low, high] = body.bounds ?? [-Infinity, Infinity];
  const values = treeValues(conclusionTree(body), ({ formula }) => formula!, inputs, count);
  return values.map((value) => Math.max(low, Math.min(high, value)));
}

/** For each row, the probability of each class. One more row, shared out as all are, keeps a small leaf from certainty. */
export function sharesFor(body: Body, inputs: Table, count: number): number[][] {
  const tallies = talliesFor(body, inputs, count);
  const all = casesOf(body).map(({ counts = [] }) => counts);
  const totals = all[0].map((_, label) => sumBy(all, (counts) => counts[label]));
  const rows = sum(totals);
  return tallies.map(({ counts }) => counts.map((own, label) => (own + totals[label] / rows) / (sum(counts) + 1)));
}

function talliesFor(body: Body, inputs: Table, count: number): Tally[] {
  if (body.form === 'classes') return indices(count).map((row) => leafAt(body.tree, inputs, row));
  if (body.form !== 'rules') throw new InputError('only a tree or rules of classes give probabilities');
  return indices(count).map((row) => body.rules.find(({ conditions }) => holdIn(conditions, inputs, row))!);
}

export function holdIn(conditions: readonly Condition[], inputs: Table, row: number): boolean {
  return conditions.every(({ test, passed }) => passes(test, inputs[test.input].values[row]) === passed);
}
