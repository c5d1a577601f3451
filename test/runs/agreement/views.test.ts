// Whatever a run has learned, right or wrong, its views must say the same. WORLDS=200 tries more worlds.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { anyAction } from '../../../bench/insight/judge.js';
import { applied } from '../../../bench/judge/likeness.js';
import { forecaster } from '../../../bench/judge/prolog.js';
import { smallWorld } from '../../../bench/mixtures/small.js';
import { act, discover, explain, exportPddl } from '../../../src/index.js';
import { Random } from '../../../src/logic/random.js';
import { scratch } from '../../command.js';
import { waysIn } from './ppddl.js';

const SEEDS = Array.from({ length: Number(process.env.WORLDS ?? 2) }, (_, i) => Number(process.env.FIRST ?? 1) + i);
const [STEPS, CHANCY_STEPS, DRAWN, QUESTIONS] = [40, 120, 60, 12];
const [GOALS, WALK, PATIENCE] = [2, 3, 40];

const stateAfter = (facts, outcome) => applied(facts, outcome).map(String).sort().join(' ');
const factIn = (text: string) => text.split(/\W+/).filter(Boolean);

/** The probability of each next state. */
function spread(facts, outcomes) {
  const states: Record<string, number> = {};
  for (const outcome of outcomes.filter(({ probability }) => probability > 1e-6)) {
    const state = stateAfter(facts, outcome);
    states[state] = (states[state] ?? 0) + outcome.probability;
  }
  return states;
}

const about = (states) => Object.fromEntries(Object.entries(states).map(([state, p]) => [state, expect.closeTo(p, 2)]));

test.each(SEEDS)('theory.pl, explain, export and act agree in small world %i', async (seed) => {
  const [world, random] = [smallWorld(seed, { chancy: seed % 2 === 0 }), new Random(seed)];
  const [description, out] = [world.describe(), join(scratch(), 'run')];
  const run = await discover(world, { seed, steps: seed % 2 === 0 ? CHANCY_STEPS : STEPS, out });
  const [every, likeliest] = [await forecaster(run.theory, { everyOutcome: true }), await forecaster(run.theory)];
  const ask = (forecast, facts, action) => forecast([{ facts, action, isAsked: true }])[0];
  const domains = [];
  for (const options of [{ probabilistic: true }, { unfold: seed % 3 === 0 }])
    domains.push((await exportPddl(out, options)).domain);

  // Most random actions change nothing, so the questions come in turn from each action and each kind of answer.
  const kinds = new Map<string, number>();
  const questions = Array.from({ length: DRAWN }, (_, i) => {
    const { facts } = world.reset(2 * i + 1);
    const action = anyAction(description, { facts }, random);
    const { outcomes, reward } = ask(every, facts, action);
    const kind = String([action[0], outcomes.map((outcome) => applied(facts, outcome).length - facts.length)]);
    kinds.set(kind, (kinds.get(kind) ?? 0) + 1);
    return { facts, action, outcomes, reward, turn: kinds.get(kind) };
  }).sort((a, b) => a.turn - b.turn || b.outcomes.length - a.outcomes.length);

  for (const { facts, action, outcomes, reward } of questions.slice(0, QUESTIONS)) {
    const where = `${String(action)} in ${facts.join(' ')}\n${run.theory}`;
    const states = spread(facts, outcomes);
    const chances = outcomes.map(({ probability }) => probability);
    expect
      .soft(
        chances.reduce((a, b) => a + b, 0),
        `outcome/4 sums to 1: ${where}`,
      )
      .toBeCloseTo(1, 3);
    expect.soft(chances, where).toEqual(chances.toSorted((a, b) => b - a));

    const most = Math.max(...Object.values(states));
    const chanceOf = (outcome) => states[stateAfter(facts, outcome)] ?? 0;
    expect.soft(chanceOf(ask(likeliest, facts, action).outcomes[0]), `adds and deletes: ${where}`).toBeCloseTo(most, 2);

    const { expectation } = await explain(run, { state: facts, action });
    const told = expectation.outcomes.map((each) => ({
      ...each,
      added: each.added.map(factIn),
      deleted: each.deleted.map(factIn),
    }));
    expect.soft(spread(facts, told), `explain: ${where}`).toEqual(about(states));
    expect.soft(expectation.reward, `explain's reward: ${where}`).toBeCloseTo(reward, 2);

    const objects = (type) => [
      ...new Set(facts.filter(([name]) => name === 'thing').map((fact) => fact[type === 'thing' ? 1 : 2])),
    ];
    const [chancy, [plain]] = domains.map((domain) => waysIn(domain, objects, facts, action));
    expect.soft(spread(facts, chancy), `export --ppddl: ${where}${domains[0]}`).toEqual(about(states));
    expect.soft(chanceOf(plain), `export: ${where}${domains[1]}`).toBeCloseTo(most, 2);
  }

  // In a world that runs on theory.pl, act reaches what a few steps of that world reach.
  const next = (facts, action) => applied(facts, ask(likeliest, facts, action).outcomes[0]);
  for (let trial = 0; trial < GOALS; trial++) {
    const start = world.reset(1001 + 2 * trial).facts;
    let end = start;
    for (let step = 0; step < WALK; step++) end = next(end, anyAction(description, { facts: end }, random));
    const goal = end.filter((fact) => !start.map(String).includes(String(fact)));
    if (goal.length === 0) continue;
    let [facts, steps] = [start, 0];
    const modelled = {
      describe: () => description,
      reset: () => ({ facts, goal }),
      step(action) {
        let left = random.between(0, 1);
        const { outcomes } = ask(every, facts, action);
        facts = applied(facts, outcomes.find(({ probability }) => (left -= probability) < 0) ?? outcomes[0]);
        return { facts, truncated: ++steps >= PATIENCE };
      },
    };
    const { solved } = await act(run, modelled, { episodes: 1 });
    expect.soft(solved, `act: ${goal.join(' ')} from ${start.join(' ')}\n${run.theory}`).toBe(1);
  }
});
