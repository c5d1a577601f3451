// The tool is a concept about plans, so its cases are the objects of fresh, larger scenes beside the agent's plans there.
import { InsightAgent } from '../../src/agent/insight/agent.js';
import type { Knowledge } from '../../src/agent/insight/knowledge.js';
import { planFor } from '../../src/agent/insight/planning.js';
import { settingsWith } from '../../src/agent/insight/settings.js';
import { Perception } from '../../src/agent/perception.js';
import { priorKnowledgeOf } from '../../src/agent/prior-knowledge.js';
import type { World } from '../../src/agent/world.js';
import { Budget } from '../../src/logic/budget.js';
import { negationOf } from '../../src/logic/goals.js';
import { Random } from '../../src/logic/random.js';
import { mean } from '../../src/logic/sums.js';
import { printTerm } from '../../src/logic/syntax/printer.js';
import { list, literal, type Literal, type Term } from '../../src/logic/term.js';
import { purposesOf } from '../../src/planning/means-ends.js';
import { EFFORT } from '../../src/planning/planner.js';
import { literalOf, type Atom } from '../../src/planning/state.js';
import { act } from '../../src/runs/act.js';
import { tool as toolWorld } from '../../src/worlds/physics/tool.js';
import { consult } from '../../test/consult.js';
import { inTurn, learn } from '../insight/runs.js';

const [USUAL, LARGER, SCENES] = [6, 12, 5];
const MOST_STEPS = 1000;

export interface ToolResult {
  /** The lesser of the shares of tools and of other objects that the concept gets right. */
  readonly agreement: number;
  readonly shortens: boolean;
  readonly steps: number;
  readonly seconds: number;
  /** The share of new layouts. */
  readonly solved: number;
}

interface Scene {
  readonly plan: Term;
  /** Whether each object moved another when the plan was carried out. */
  readonly objects: readonly (readonly [Term, boolean])[];
}

export async function tool(seeds: readonly number[], disguise: (world: World) => World): Promise<ToolResult[]> {
  return inTurn(seeds, async (seed) => {
    const [usual, larger] = [toolWorld(USUAL), toolWorld(LARGER)];
    const run = await learn(disguise(usual), MOST_STEPS, { seed });
    const insight = run.learned.insights.find(({ origin }) => origin === 'plans');
    const name = insight?.predicate.endsWith('/2') ? insight.predicate.slice(0, -2) : undefined;
    const result = {
      agreement: name
        ? await agreement(run.theory, name, await scenesFor(run.knowledge as Knowledge, seed, disguise))
        : 0,
      shortens: insight !== undefined && insight.bitsAfter < insight.bitsBefore,
      steps: run.summary.steps,
      seconds: run.seconds,
      solved: (await act(run, disguise(larger), { episodes: SCENES, seed })).solved / SCENES,
    };
    [usual, larger].forEach((world) => world.close());
    console.error(
      `tool, seed ${seed}: ${name} ${result.agreement.toFixed(3)}, ${result.steps} steps, solved ${result.solved}`,
    );
    return result;
  });
}

async function scenesFor(knowledge: Knowledge, seed: number, disguise: (world: World) => World): Promise<Scene[]> {
  const plain = toolWorld(LARGER);
  const world = disguise(plain);
  const perception = new Perception(await priorKnowledgeOf(await world.describe()));
  const agent = new InsightAgent(perception, {
    settings: settingsWith(),
    random: new Random(seed),
    knowledge,
    plays: true,
  });
  const { symbols } = agent.translator;
  const termOf = (atom: Atom, added = true): Literal => (added ? literalOf(atom, symbols) : negationOf([termOf(atom)]));
  const scenes: Scene[] = [];
  for (let scene = 0; scene < SCENES; scene++) {
    agent.begin(await perception.perceive(await world.reset(2 * (seed * SCENES + scene) + 1)));
    const { outlook } = agent;
    const plan = planFor(outlook.simulator, outlook, new Budget(EFFORT.thorough));
    const [purposes, tools] = [plan ? purposesOf(plan, outlook.goal) : [], new Set<number>()];
    for (const { action } of purposes) {
      const uses = plain.scenario.tools.length;
      await world.step(agent.translator.actionOf(action));
      if (plain.scenario.tools.length > uses) tools.add(action.row[0]);
    }
    const steps = purposes.map(({ action, goals }) =>
      literal('-', [termOf(action), list(goals.map(({ fact, added }) => termOf(fact, added)))]),
    );
    const objects = [...new Set([...outlook.choices.values()].flat(2))];
    scenes.push({ plan: list(steps), objects: objects.map((each) => [symbols.term(each), tools.has(each)]) });
  }
  plain.close();
  return scenes;
}

async function agreement(theory: string, name: string, scenes: readonly Scene[]): Promise<number> {
  const { answers } = await consult(theory);
  const cases = scenes.flatMap(({ plan, objects }) =>
    objects.map(([object, isTool]) => {
      const holds = answers(`${printTerm(literal(name, [object, plan]))}, X = yes`).length > 0;
      return { isTool, right: Number(holds === isTool) };
    }),
  );
  return Math.min(
    ...[true, false].map((side) => mean(cases.filter(({ isTool }) => isTool === side).map(({ right }) => right)) || 0),
  );
}
