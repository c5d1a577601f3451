// The tool is a concept about plans, so its cases are the objects of fresh, larger scenes beside what the agent did there.
import type { ActOptions, Fact, Run } from '../../src/index.js';
import { builtInWorld, isBare } from '../../src/worlds/built-in.js';
import type { PhysicsWorld } from '../../src/worlds/physics/physics-world.js';
import type { Tunnels } from '../../src/worlds/physics/tool.js';
import { term } from '../../test/consult.js';
import { agreements, inventedIn, type Scene } from '../judge/concepts.js';
import { isNear } from '../judge/likeness.js';
import { played, type Played } from '../judge/play.js';
import type { Disguise } from './agreement.js';

const [LARGER, SCENES] = [12, 5];
/** In metres: poses that differ by less are the same. */
const TOLERANCE = 0.03;

/** A tool is an object that moved another. `solved` is the share of new layouts. */
export async function tool(
  run: Run,
  name: string,
  disguise: Disguise,
  options: ActOptions,
): Promise<{ agreement: number; solved: number }> {
  const [world, scenarios] = [(await builtInWorld(`${name}:${LARGER}`)) as PhysicsWorld<Tunnels>, [] as Tunnels[]];
  const noting = disguise.world({
    describe: () => world.describe(),
    reset(start) {
      const seen = world.reset(start);
      scenarios.push(world.scenario);
      return seen;
    },
    step: (action) => world.step(action),
  });
  const episodes = await played(run, noting, { ...options, episodes: SCENES });
  world.close();
  const scenes = episodes.map((episode, i) => sceneOf(episode, scenarios[i].tools.map(disguise.name), isBare(name)));
  const [agreement] = await agreements(inventedIn(run), [scenes]);
  return { agreement, solved: episodes.filter(({ steps }) => steps.at(-1)?.reply.terminated).length / SCENES };
}

/** Going to a lane changes no pose that names it, so in a bare world only the blocks are asked about. */
export function sceneOf(episode: Played, tools: readonly string[], bare: boolean): Scene {
  const naming = episode.start.facts.filter(([predicate]) => !bare || predicate === 'at');
  const objects = new Set(naming.flatMap(([, ...args]) => args.filter((arg) => typeof arg === 'string')));
  const plan = planOf(episode);
  return {
    facts: [],
    cases: [...objects].map((name) => ({ args: [term([name]), plan], holds: tools.includes(name) })),
  };
}

/** A list of `Action-Goals`. An action is for the facts of the goal that it made true or else, as a means, for all that it did. */
function planOf({ start, steps }: Played): string {
  const isAmong =
    (facts: readonly Fact[] = []) =>
    (fact: Fact) =>
      facts.some((each) => isNear(each, fact, TOLERANCE));
  const purposes = steps.map(({ action, reply }, i) => {
    const added = reply.facts.filter((fact) => !isAmong((steps[i - 1]?.reply ?? start).facts)(fact));
    const wanted = added.filter(isAmong(start.goal));
    return `${term(action)}-[${(wanted.length > 0 ? wanted : added).map(term).join()}]`;
  });
  return `[${purposes.join()}]`;
}
