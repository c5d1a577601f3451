// An ordered list of rules, as CN2 gives. Each test of an input becomes a predicate, and the rule learner does the rest.
import { Budget } from '../logic/budget.js';
import { cheapestFew, distinctBy, indices } from '../logic/collections.js';
import { Program } from '../logic/program.js';
import { literal, nameOf, type Literal } from '../logic/term.js';
import { learnRules } from '../rules/learn-rules.js';
import { allRows, rowsOfData, thinned, type Data, type Rows } from './data.js';
import { holdIn, type Rule } from './model.js';
import { bestCut } from './trees/cuts.js';
import { classJudge, decisionTree, talliedTree, tallyOf } from './trees/decision-tree.js';
import { branchesOf, divided, withoutImplied, type Condition, type Test, type Tree } from './trees/tree.js';

/** The rule learner sees so many rows. */
const MOST_ROWS = 4000;
const MOST_TREE_TESTS = 60;
const MOST_INPUT_TESTS = 30;
const MOST_CONDITIONS = 6;
/** How many times its usual share a rare class must have for a rule of its own. */
const ENRICHED = 3;
/** For all classes together: about two seconds. */
const WORK = 100_000_000;

/** The rarest class comes first. What no rule covers gets the commonest class among the rest. */
export function ruleList(data: Data): Rule[] {
  const { values, labels = [] } = data.target;
  const countIn = (rows: Rows, label: number): number => rows.filter((row) => values[row] === label).length;
  const ruleFor = (conditions: Condition[], rows: Rows): Rule => {
    const tally = tallyOf(rows, data);
    return { ...tally, conditions, rows: rows.length, wrong: rows.length - tally.counts[tally.label] };
  };
  let left: Rows = allRows(data);
  const rules: Rule[] = [];
  for (const label of cheapestFew(indices(labels.length), labels.length - 1, (each) => countIn(left, each))) {
    for (const conditions of bodiesFor(label, thinned(left, MOST_ROWS), data, WORK / (labels.length - 1))) {
      const covered = new Set(left.filter((row) => holdIn(conditions, data.inputs, row)));
      const right = countIn([...covered], label);
      if (2 * right <= covered.size || conditions.length === 0) continue;
      rules.push(ruleFor(conditions, [...covered]));
      left = left.filter((row) => !covered.has(row));
    }
  }
  const unnamed = indices(labels.length).filter((label) => rules.every((rule) => rule.label !== label));
  for (const conditions of pocketsOf(unnamed, rowsOfData(data, left))) {
    const covered = new Set(left.filter((row) => holdIn(conditions, data.inputs, row)));
    rules.push(ruleFor(conditions, [...covered]));
    left = left.filter((row) => !covered.has(row));
  }
  return [...rules, ruleFor([], left)];
}

/** Where a class that wins no rule is at least far likelier than elsewhere. No two hold in one row. */
function pocketsOf(labels: readonly number[], data: Data): Condition[][] {
  const count = data.target.values.length;
  const { counts: totals } = tallyOf(allRows(data), data);
  const rare = labels.filter((label) => totals[label] > 0 && ENRICHED * totals[label] < count);
  if (rare.length === 0) return [];
  return branchesOf(talliedTree(data))
    .filter(({ leaf, rows }) => rare.some((label) => leaf.counts[label] / rows > (ENRICHED * totals[label]) / count))
    .map(({ conditions }) => conditions);
}

/** The conditions of rules for one class against all others, the widest rule first. */
function bodiesFor(label: number, rows: Rows, data: Data, work: number): Condition[][] {
  const values = data.target.values.map((value) => Number(value === label));
  const positives = rows.filter((row) => values[row] === 1);
  const tests = testsFor(rowsOfData({ ...data, target: { name: '', labels: ['no', 'yes'], values } }, rows));
  if (positives.length === 0 || positives.length === rows.length || tests.length === 0) return [];

  const conditions = new Map<string, Condition>();
  const facts = tests.flatMap((test) =>
    divided(rows, test, data.inputs).flatMap((side, i) => {
      const name = `c${conditions.size}`;
      conditions.set(name, { test, passed: i === 0 });
      return side.map((row) => ({ head: literal(name, [row]), body: [] }));
    }),
  );
  const example = (row: number): Literal => literal('class', [row]);
  const { clauses } = learnRules(
    {
      background: new Program(facts),
      positives: positives.map(example),
      negatives: rows.filter((row) => values[row] === 0).map(example),
      bias: {
        maxVariables: 1,
        maxBody: MOST_CONDITIONS,
        recursion: false,
        invention: false,
        negation: false,
        thresholds: false,
      },
    },
    { noisy: true, budget: new Budget(work) },
  );
  const bodies = clauses.map(({ body }) => withoutImplied(body.map((goal) => conditions.get(nameOf(goal))!)));
  return cheapestFew(
    bodies,
    bodies.length,
    (body) => -positives.filter((row) => holdIn(body, data.inputs, row)).length,
  );
}

/** The tests that a tree finds useful, and each input's best test alone. A test of labels is also offered one by one. */
function testsFor(data: Data): Test[] {
  const judge = classJudge(data);
  const alone = data.inputs.slice(0, MOST_INPUT_TESTS).flatMap((column, input) => {
    const cut = bestCut([column], allRows(data), judge);
    return cut ? [{ ...cut.test, input }] : [];
  });
  const tests = [...topTests([decisionTree(data)]).slice(0, MOST_TREE_TESTS), ...alone];
  const singles = tests.flatMap((test) =>
    'among' in test ? test.among.map((each) => ({ input: test.input, among: [each] })) : [],
  );
  return distinctBy([...tests, ...singles], (test) => JSON.stringify(test));
}

/** Level by level. */
function topTests(level: readonly Tree<number>[]): Test[] {
  const forks = level.filter((tree) => 'test' in tree);
  return forks.length === 0
    ? []
    : [...forks.map(({ test }) => test), ...topTests(forks.flatMap(({ yes, no }) => [yes, no]))];
}
