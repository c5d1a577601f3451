// What the learned theories mean, as SWI-Prolog reads them, against the simulator's truth on fresh episodes.
import { beforeAll, describe, expect, test } from 'vitest';
import type { Fact, World } from '../../src/agent/world.js';
import { act, discover, type Run } from '../../src/index.js';
import { Random } from '../../src/logic/random.js';
import { mobility } from '../../src/worlds/physics/mobility.js';
import { between, lengthOf } from '../../src/worlds/physics/scene.js';
import { stability } from '../../src/worlds/physics/stability.js';
import { conceptHeads, consult, term } from '../consult.js';

type Prolog = Awaited<ReturnType<typeof consult>>;
type Truths = Record<string, (string | false | undefined)[]>;
interface Case {
  facts: string[];
  truths: Truths;
}

/** The truths for which no concept picks out exactly the right objects in every case. */
function lacking(prolog: Prolog, theory: string, cases: Case[]) {
  const objectsOf = (head: string) => `(${head}, X = [${head.match(/Object\d?/g)?.join() ?? ''}])`;
  const heads = conceptHeads(theory);
  const goal = `member(I-G, [${heads.map((head, i) => `${i}-${objectsOf(head).replace('X =', 'Y =')}`).join()}]), G, X = I-Y`;
  const answers = cases.map(({ facts }) =>
    prolog.answers(goal.replaceAll(/\b(Robot|Object\d?|Y|G|I)\b/g, '_$1'), facts),
  );
  return Object.keys(cases[0].truths).filter((name) => {
    const expected = cases.map(({ truths }) => (truths[name].every(Boolean) ? `[${truths[name].join()}]` : ''));
    expect(expected.filter(Boolean).length, name).toBeGreaterThan(1);
    const picks = (i: number, c: number) =>
      answers[c]
        .filter((answer) => answer.startsWith(`${i}-`))
        .map((answer) => answer.split('-')[1])
        .join();
    return !heads.some((_, i) => cases.every((__, c) => picks(i, c) === expected[c]));
  });
}

/** Random steps. `watch` is called before each, and what it returns after. */
async function explore(world: World, watch: (action: string) => () => Truths): Promise<Case[]> {
  const random = new Random(9);
  const actions = Object.keys((await world.describe()).actions);
  const cases: Case[] = [];
  for (let seed = 1; cases.length < 350; seed += 2) {
    for (let seen = await world.reset(seed); !seen.terminated && !seen.truncated;) {
      const action = random.pick(actions);
      const [before, truths] = [seen.facts, watch(action)];
      seen = await world.step([action]);
      const at = (time: number, facts: readonly Fact[]) => facts.map((fact) => `seen(${time}, ${term(fact)})`);
      cases.push({
        facts: [...seen.facts.map(term), ...at(0, before), `did(0, ${action})`, ...at(1, seen.facts)],
        truths: truths(),
      });
    }
  }
  return cases;
}

describe.each(['stability', 'mobility'] as const)('%s', (name) => {
  let run: Run;
  let prolog: Prolog;
  beforeAll(async () => {
    run = await discover(name, { method: 'adc' });
    prolog = await consult(run.theory);
  });

  test('converges, solves fresh starts, and loads without a warning', async () => {
    expect(run.summary.stopped).toBe('converged');
    expect((await act(run, name, { episodes: 60 })).solved).toBeGreaterThanOrEqual(57);
    expect(prolog.messages).toEqual([]);
    expect(new Set(conceptHeads(run.theory)).size).toBe(run.summary.concepts);
  });

  test('has the concepts of Tables 9 to 11', async () => {
    expect(lacking(prolog, run.theory, await (name === 'stability' ? stabilityCases() : mobilityCases()))).toEqual([]);
  });

  test('has skills that reach the goal wherever their states follow one another', () => {
    const world = name === 'stability' ? stability() : mobility();
    const skills = prolog.answers('skill(_, X)').map((steps) => steps.slice(1, -1).split(','));
    const outcomes = Array.from({ length: 15 }, (_, seed) =>
      skills.flatMap((steps) => {
        let seen = world.reset(2 * seed + 1);
        for (let i = 0; i + 1 < steps.length; i += 2) {
          const states = prolog.answers('state(_N), X = state(_N)', seen.facts.map(term));
          expect(states.length).toBeLessThanOrEqual(1);
          if (states[0] !== steps[i]) return [];
          seen = world.step([steps[i + 1]]);
        }
        return [seen.terminated];
      }),
    ).flat();
    expect(outcomes.length).toBeGreaterThan(7);
    expect(outcomes).not.toContain(false);
  });
});

function stabilityCases() {
  const world = stability();
  return explore(world, () => () => {
    const [ahead, held, stack] = [world.scenario.ahead(), world.scenario.held, world.scenario.stack()];
    const coloured = (thing: typeof ahead, colour: string) => [thing?.colour === colour && thing.name];
    return {
      'yellow ahead': coloured(ahead, 'yellow'),
      'red ahead': coloured(ahead, 'red'),
      'blue ahead': coloured(ahead, 'blue'),
      'grabbing yellow': coloured(held, 'yellow'),
      'grabbing red': coloured(held, 'red'),
      'yellow on blue': [...coloured(stack?.top, 'yellow'), ...coloured(stack?.base, 'blue')],
    };
  });
}

function mobilityCases() {
  const world = mobility();
  return explore(world, (action) => {
    const target = world.scenario.ahead()!;
    const was = target.body.translation();
    const touched = action === 'push' && world.scenario.clearance() < 0.5;
    return () => {
      const ahead = world.scenario.ahead();
      const moved = lengthOf(between(was, target.body.translation())) > 0.1;
      return {
        ...Object.fromEntries(
          ['blue', 'yellow', 'red', 'green'].map((colour) => [
            `${colour} ahead`,
            [ahead?.colour === colour && ahead.name],
          ]),
        ),
        movable: [touched && moved && target.name],
        'fixed and blue': [touched && !moved && target.colour === 'blue' && target.name],
      };
    };
  });
}
