import type { Rows, Table } from '../data.js';

/** Passed by a number up to the threshold, or by one of the labels. */
export type Test =
  { readonly input: number; readonly atMost: number } | { readonly input: number; readonly among: readonly number[] };

export interface Condition {
  readonly test: Test;
  readonly passed: boolean;
}

export interface Leaf<T> {
  readonly leaf: T;
  /** How many rows it was learned from. */
  readonly rows: number;
}

export interface Fork<T> {
  readonly test: Test;
  readonly yes: Tree<T>;
  readonly no: Tree<T>;
}

export type Tree<T> = Leaf<T> | Fork<T>;

export function passes(test: Test, value: number): boolean {
  return 'atMost' in test ? value <= test.atMost : test.among.includes(value);
}

export function divided(rows: Rows, test: Test, inputs: Table): [yes: number[], no: number[]] {
  const { values } = inputs[test.input];
  const sides: [number[], number[]] = [[], []];
  for (const row of rows) sides[passes(test, values[row]) ? 0 : 1].push(row);
  return sides;
}

export function leafAt<T>(tree: Tree<T>, inputs: Table, row: number): T {
  while ('test' in tree) tree = passes(tree.test, inputs[tree.test.input].values[row]) ? tree.yes : tree.no;
  return tree.leaf;
}

export function withLeaves<T, U>(tree: Tree<T>, map: (leaf: T) => U): Tree<U> {
  if ('leaf' in tree) return { leaf: map(tree.leaf), rows: tree.rows };
  return { test: tree.test, yes: withLeaves(tree.yes, map), no: withLeaves(tree.no, map) };
}

/** The tree with each leaf replaced, given the rows that reach it. */
export function mapLeaves<T, U>(tree: Tree<T>, inputs: Table, rows: Rows, map: (leaf: T, rows: Rows) => U): Tree<U> {
  if ('leaf' in tree) return { leaf: map(tree.leaf, rows), rows: rows.length };
  const [yes, no] = divided(rows, tree.test, inputs);
  return { test: tree.test, yes: mapLeaves(tree.yes, inputs, yes, map), no: mapLeaves(tree.no, inputs, no, map) };
}

/** Each leaf, with the conditions on the way to it. */
export function branchesOf<T>(
  tree: Tree<T>,
  above: readonly Condition[] = [],
): (Leaf<T> & { conditions: Condition[] })[] {
  if ('leaf' in tree) return [{ ...tree, conditions: withoutImplied(above) }];
  return [
    ...branchesOf(tree.yes, [...above, { test: tree.test, passed: true }]),
    ...branchesOf(tree.no, [...above, { test: tree.test, passed: false }]),
  ];
}

export function testsIn(tree: Tree<unknown>): Test[] {
  return 'leaf' in tree ? [] : [tree.test, ...testsIn(tree.yes), ...testsIn(tree.no)];
}

/** Of the bounds on one side of an input, only the tightest. They come by input, the lower bound first. */
export function withoutImplied(conditions: readonly Condition[]): Condition[] {
  const isImplied = ({ test, passed }: Condition): boolean =>
    conditions.some(
      ({ test: other, passed: alike }) =>
        other.input === test.input &&
        alike === passed &&
        'atMost' in other &&
        'atMost' in test &&
        (passed ? other.atMost < test.atMost : other.atMost > test.atMost),
    );
  const needed = conditions.filter((condition) => !isImplied(condition));
  return needed.sort((a, b) => a.test.input - b.test.input || Number(a.passed) - Number(b.passed));
}
