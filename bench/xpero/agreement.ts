// How well a theory's invented predicates match the truth in fresh, larger scenes. SWI-Prolog runs theory.pl.
import type { Value, World } from '../../src/agent/world.js';
import { Random } from '../../src/logic/random.js';
import { mean } from '../../src/logic/sums.js';
import { isQuantity } from '../../src/theory/laws/signature.js';
import type { Concept } from '../../src/theory/theory.js';
import { builtInWorld } from '../../src/worlds/built-in.js';
import type { PhysicsWorld, Scenario } from '../../src/worlds/physics/physics-world.js';
import { consult, term } from '../../test/consult.js';
import type { Timed } from '../insight/runs.js';
import { DISCOVERIES } from './discoveries.js';
import type { Case, Discovery } from './discovery.js';

const SCENES = 6;

export interface Disguise {
  readonly world: (world: World) => World;
  readonly name: (name: string) => string;
}

interface Scene {
  /** What is seen now, and the history. */
  readonly facts: string[];
  readonly cases: readonly Case[];
}

/** Of a world's concepts, the second best where it has several: any two tell three classes apart. */
export async function agreement(run: Timed, world: string, disguise: Disguise, seed: number): Promise<number> {
  const { answers } = await consult(run.theory);
  const scores = [];
  for (const discovery of DISCOVERIES.filter((each) => each.world === world))
    scores.push(bestScore(answers, run.learned.concepts, await scenesFor(discovery, disguise, seed)));
  return Math.min(...scores.sort((a, b) => b - a).slice(0, 2));
}

/**
 * The best score of any invented predicate, or of its negation, with the cases' arguments in any places of their sorts
 * and the rest left open. Cases that hold and cases that do not weigh half each, so a constant answer scores 0.5.
 */
function bestScore(
  answers: (goal: string, facts: string[]) => string[],
  concepts: readonly Concept[],
  scenes: readonly Scene[],
): number {
  const truths = scenes.flatMap(({ cases }) => cases.map(({ holds }) => holds));
  const goals = concepts.flatMap((concept) => goalsFor(concept, scenes[0].cases[0].args));
  const verdicts = scenes.map(({ facts, cases }) => {
    const rows = cases.map(({ args }, i) => term(['case', i, ...args]));
    const head = `case(I, ${cases[0].args.map((_, i) => `A${i}`).join()})`;
    const asked = goals.map((goal, k) => `K = ${k}, member(${head}, Cases), \\+ \\+ catch(${goal}, _, fail)`);
    return new Set(
      answers(`abolish_all_tables, Cases = [${rows.join()}], (${[...asked, 'fail'].join(' ; ')}), X = K-I`, facts),
    );
  });
  const scores = goals.map((_, k) => {
    const said = scenes.flatMap(({ cases }, scene) => cases.map((_, i) => verdicts[scene].has(`${k}-${i}`)));
    const score = mean(
      [true, false].map((side) =>
        mean(said.filter((_, i) => truths[i] === side).map((holds) => Number(holds === side))),
      ),
    );
    return Math.max(score, 1 - score);
  });
  return Math.max(0, ...scores);
}

function goalsFor({ name, sorts }: Concept, args: readonly Value[]): string[] {
  const placings = args.reduce<string[][]>(
    (partial, arg, i) =>
      partial.flatMap((places) =>
        sorts.flatMap((sort, place) =>
          places[place] === '_' && isQuantity(sort) === (typeof arg !== 'string') ? [places.with(place, `A${i}`)] : [],
        ),
      ),
    [sorts.map(() => '_')],
  );
  return placings.map((places) => `${term([name])}(${places.join()})`);
}

async function scenesFor(discovery: Discovery, disguise: Disguise, seed: number): Promise<Scene[]> {
  const plain = (await builtInWorld(`${discovery.world}:${discovery.larger}`)) as PhysicsWorld<Scenario>;
  const [world, random] = [disguise.world(plain), new Random(seed)];
  const disguised = (value: Value): Value => (typeof value === 'string' ? disguise.name(value) : value);
  await world.describe();
  const scenes: Scene[] = [];
  for (let scene = 0; scene < SCENES; scene++) {
    // Learning takes even seeds only.
    let { facts } = await world.reset(2 * (seed * SCENES + scene) + 1);
    const history = facts.map((fact) => `seen(0, ${term(fact)})`);
    for (const [time, [name, ...args]] of (discovery.probes?.(plain.scenario, random) ?? []).entries()) {
      const action = [disguise.name(name), ...args.map(disguised)] as const;
      ({ facts } = await world.step(action));
      history.push(`did(${time}, ${term(action)})`, ...facts.map((fact) => `seen(${time + 1}, ${term(fact)})`));
    }
    const cases = discovery
      .cases(plain.scenario, random)
      .map(({ args, holds }) => ({ args: args.map(disguised), holds }));
    scenes.push({ facts: [...facts.map(term), ...history], cases });
  }
  plain.close();
  return scenes;
}
