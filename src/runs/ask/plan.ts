// A plan with each action's purpose, or why there is none.
import type { InsightAgent } from '../../agent/insight/agent.js';
import type { Knowledge } from '../../agent/insight/knowledge.js';
import { classesIn, testedBy } from '../../agent/insight/probing.js';
import type { Percept } from '../../agent/perception.js';
import type { Action } from '../../agent/world.js';
import { InputError } from '../../logic/input-error.js';
import { atomHash, atomOf } from '../../planning/state.js';
import { accuracySentence } from '../../views/audit.js';
import type { Planned } from '../../views/explanation/plan.js';
import { editionOf } from '../../views/insight/edition.js';
import { playerOf } from '../methods/insight.js';
import type { Recalled } from '../recall.js';
import { Account } from './account.js';
import { tupleOf } from './forecast.js';
import type { Facts } from './given.js';
import { Goal } from './goal.js';
import type { Precedents } from './precedents.js';
import { chanceOf, routeFrom } from './route.js';
import { perceived, type Standpoint } from './standpoint.js';

/** Without a goal, it is the one that the state gives, or else the best reward. */
export async function planned(
  run: Recalled & { knowledge: Knowledge },
  precedents: Precedents,
  { observations, actions, assumed }: Standpoint,
  given?: Facts,
): Promise<Planned> {
  const { perception, names, knowledge } = run;
  const now = observations.at(-1)!;
  const goalOf = (agent: InsightAgent): Goal | undefined => {
    const goal = new Goal(given ?? now.goal ?? [], agent, names);
    return goal.conditions.length > 0 ? goal : undefined;
  };
  const observation = precedents.completed({ ...now, goal: goalOf(playerOf(run, perception))?.stated });
  const percepts = await perceived([...observations.slice(0, -1), observation], perception);
  return perception.withProlog(() => {
    const agent = playerOf(run, perception);
    // In play it overlooks what its world's goals do not rest on, and a user may ask about anything.
    agent.theorist.want([...agent.signature.perceived.keys()].map((predicate) => ({ predicate, row: [] })));
    const refuted = relive(agent, percepts, actions);
    const goal = goalOf(agent);
    if (!goal && knowledge.theory.payoffs.length === 0)
      throw new InputError('the theory knows of no reward to plan for, so give a goal');
    goal?.refuseStrangers(agent.outlook);
    const known = [...(knowledge.objects ?? []), ...assumed];
    const state = agent.outlook.state.changed(known.map((fact) => atomOf(fact, agent.translator.symbols)));
    const untried = classesIn(agent.outlook).filter((atom) => !state.has(atom) && !refuted.has(atomHash(atom)));
    const route = routeFrom(state, untried, agent, goal);
    const account = new Account(agent, editionOf(knowledge, perception.prior, names), goal);
    const notes = [
      ...precedents.doubtsAbout({ ...now, facts: observation.facts, goal: observation.goal }),
      ...caveatsOf(knowledge),
    ];
    if (!route) return { plan: null, reason: account.whyNone(state, observation, knowledge), notes };
    const probability = chanceOf(route.plan, agent.simulator);
    return {
      plan: route.plan.actions.map((action) => tupleOf(action, agent.translator, () => precedents)),
      purposes: account.purposesOf(route.plan),
      probability,
      notes: [...account.provisos(route, probability), ...notes],
    };
  });
}

/** Leads the player through the episode. Gives the hidden properties that its steps have ruled out. */
function relive(agent: InsightAgent, [start, ...later]: readonly Percept[], actions: readonly Action[]): Set<number> {
  agent.begin(start);
  const refuted = later.flatMap((percept, time) => {
    agent.observe({ action: actions[time], percept, reward: 0, final: false });
    const open = classesIn(agent.outlook).filter((atom) => !agent.outlook.state.has(atom));
    return testedBy(agent.lastStep!, open, agent.simulator);
  });
  return new Set(refuted.map(atomHash));
}

function caveatsOf({ audit }: Knowledge): string[] {
  return audit && audit.allowed < audit.steps ? [accuracySentence(audit)] : [];
}
