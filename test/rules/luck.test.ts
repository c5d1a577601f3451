import { expect, test } from 'vitest';
import { Budget } from '../../src/logic/budget.js';
import { indices } from '../../src/logic/collections.js';
import { Program } from '../../src/logic/program.js';
import { Random } from '../../src/logic/random.js';
import { readClauses, readTerm } from '../../src/logic/syntax/reader.js';
import { readPopperBias } from '../../src/rules/formats/popper-bias.js';
import { learnRules } from '../../src/rules/learn-rules.js';
import { endOfPatience } from '../../src/rules/patience.js';
import { Referee } from '../../src/rules/referee.js';
import { buildProblem } from '../../src/rules/space/build.js';
import { Meter } from '../../src/rules/space/meter.js';
import type { Task } from '../../src/rules/task.js';

const PAIRS = indices(10);
const TRAITS = PAIRS.map((i) => `body_pred(yes${i},1). body_pred(no${i},1).`).join(' ');

/** Each of so many things has one trait of each pair, at random but for `yes0`, which the even ones have. */
function taskOf(things: number, facts: string, bias: string, positives: string[], negatives: string[] = []): Task {
  const random = new Random(1);
  const traits = PAIRS.flatMap((i) =>
    indices(things).map((x) => `${(i === 0 ? x % 2 === 0 : random.chance(0.5)) ? 'yes' : 'no'}${i}(p${x}).`),
  );
  return {
    background: new Program(readClauses(`${facts} ${traits.join(' ')}`)),
    positives: positives.map((each) => readTerm(each)),
    negatives: negatives.map((each) => readTerm(each)),
    bias: readPopperBias({ text: bias, file: 'bias' }).bias,
  };
}

function labelledBy(things: number, body: string, holds: (thing: number) => boolean): Task {
  const signs = indices(things).map(holds);
  const side = (sign: boolean): string[] => indices(things).flatMap((x) => (signs[x] === sign ? [`f(p${x})`] : []));
  return taskOf(things, '', `head_pred(f,1). max_vars(1). max_body(5). ${body}`, side(true), side(false));
}

test('a program that fits random labels memorises them, though it names no constant', () => {
  const random = new Random(2);
  const { fits, memorises, diagnosis } = learnRules(labelledBy(32, TRAITS, () => random.chance(0.5)));
  expect([fits, memorises]).toEqual([true, true]);
  expect(diagnosis[0].message).toContain('by luck');
});

test('a late gain prolongs the search only if it is no luck', () => {
  const random = new Random(2);
  const prolongs = (task: Task): boolean => {
    const problem = buildProblem(task, {}, new Meter());
    const referee = new Referee(problem, () => {});
    const end = endOfPatience(problem, referee);
    problem.meter.add(end - 1e6);
    const head = problem.targets[0].predicate;
    referee.offer([{ head, body: [{ mode: problem.modes[0], args: [0] }] }]);
    expect(referee.best.errors).toBeLessThan(referee.start.errors);
    return endOfPatience(problem, referee) > end;
  };
  expect(prolongs(labelledBy(200, 'body_pred(yes0,1).', () => random.chance(0.5)))).toBe(false);
  expect(prolongs(labelledBy(200, 'body_pred(yes0,1).', (thing) => thing % 2 === 0 || thing < 20))).toBe(true);
});

test('with no negatives, a program that explains away the positives that were left out memorises', () => {
  const people = indices(12);
  const facts = people.flatMap((x) => [1, 2].map((step) => `parent(p${x}, p${x + step}).`)).join(' ');
  const all = indices(10).flatMap((x) => [2, 3, 4].map((step) => `grandparent(p${x}, p${x + step})`));
  const bias = `head_pred(grandparent,2). body_pred(parent,2). max_vars(3). max_body(4). ${TRAITS}`;
  const task = taskOf(14, facts, bias, new Random(1).shuffled(all).slice(0, 21));
  expect(learnRules(task, { budget: new Budget(10_000_000) })).toMatchObject({ fits: true, memorises: true });
});
