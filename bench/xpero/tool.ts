// The tool is a concept about plans, so its cases are the objects of fresh, larger scenes beside what the agent did there.
import type { Fact, Run } from '../../src/index.js';
import { tool as toolWorld, type Tunnels } from '../../src/worlds/physics/tool.js';
import { term } from '../../test/consult.js';
import { agreements, inventedIn } from '../judge/concepts.js';
import { played, type Played } from '../judge/play.js';
import type { Disguise } from './agreement.js';

const [LARGER, SCENES] = [12, 5];

/** A tool is an object that moved another. `solved` is the share of new layouts. */
export async function tool(run: Run, disguise: Disguise, seed: number): Promise<{ agreement: number; solved: number }> {
  const [world, scenarios] = [toolWorld(LARGER), [] as Tunnels[]];
  const noting = disguise.world({
    describe: () => world.describe(),
    reset(start) {
      const seen = world.reset(start);
      scenarios.push(world.scenario);
      return seen;
    },
    step: (action) => world.step(action),
  });
  const episodes = await played(run, noting, { episodes: SCENES, seed });
  world.close();
  const scenes = episodes.map((episode, i) => {
    const [plan, tools] = [planOf(episode), scenarios[i].tools.map(disguise.name)];
    const objects = new Set(episode.start.facts.flatMap(([, ...args]) => args.map(String)));
    return {
      facts: [],
      cases: [...objects].map((name) => ({ args: [term([name]), plan], holds: tools.includes(name) })),
    };
  });
  const [agreement] = await agreements(inventedIn(run), [scenes]);
  return { agreement, solved: episodes.filter(({ steps }) => steps.at(-1)?.reply.terminated).length / SCENES };
}

/** A list of `Action-Goals`. An action is for the facts of the goal that it made true or else, as a means, for all that it did. */
function planOf({ start, steps }: Played): string {
  const isAmong =
    (facts: readonly Fact[] = []) =>
    (fact: Fact) =>
      facts.some((each) => String(each) === String(fact));
  const purposes = steps.map(({ action, reply }, i) => {
    const added = reply.facts.filter((fact) => !isAmong((steps[i - 1]?.reply ?? start).facts)(fact));
    const wanted = added.filter(isAmong(start.goal));
    return `${term(action)}-[${(wanted.length > 0 ? wanted : added).map(term).join()}]`;
  });
  return `[${purposes.join()}]`;
}
